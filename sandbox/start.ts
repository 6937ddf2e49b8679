import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import type { Config } from "../src/config/schema";
import { UserError } from "../src/problems";
import { findSandbox, type Sandbox } from "./control";
import { identitiesOf } from "./identities";
import type { Layout } from "./layout";
import { withCleanup } from "./processes/cleanup";
import { withLock } from "./processes/lock";
import { awaitEnd, treeOf } from "./processes/tree";
import { nodeScript, servicesFor } from "./services";
import { installWrapper } from "./terraform/install";
import { installTools } from "./tools/install";
import { tools } from "./tools/paths";

export interface Launched {
  /** Settles once every service answers. */
  readonly ready: Promise<Sandbox>;
  /** Leaves it running after this process ends, which would otherwise stop it. */
  release(): void;
  /** Does nothing after `release`. */
  stop(): Promise<void>;
}

export function launchSandbox(layout: Layout, config: Config): Launched {
  const logFile = layout.log("supervisor");
  mkdirSync(layout.logs, { recursive: true });
  writeFileSync(layout.identities, JSON.stringify(identitiesOf(config), null, 2));
  installWrapper(layout);

  const [node = "", ...args] = nodeScript(
    "supervisor.ts",
    layout.folder,
    config.aws.region,
    ...servicesFor(config),
  );
  const log = openSync(logFile, "a");
  const child = spawn(node, args, {
    cwd: layout.folder,
    env: { ...process.env, CENTRUM_TOOLS: tools.folder },
    stdio: ["ignore", log, log, "ipc"],
    detached: true,
  });
  closeSync(log);

  const ended = new UserError(`The sandbox ended while it was starting. See ${logFile}.`);
  const ready = new Promise<{ error?: string }>((resolve, reject) => {
    child.once("message", resolve).once("exit", () => reject(ended));
  }).then(async ({ error }) => {
    if (error !== undefined) throw new UserError(error);
    return (await findSandbox(layout)) ?? Promise.reject(ended);
  });

  let released = false;
  return {
    ready,
    release() {
      released = true;
      child.send("stay");
      child.unref();
    },
    async stop() {
      if (released || child.pid === undefined || !child.connected) return;
      const tree = await treeOf(child.pid);
      if (child.connected) child.disconnect();
      await awaitEnd(tree, 30_000);
    },
  };
}

/**
 * Runs `work` against the sandbox, starting that if need be. One that this call started is stopped
 * again, also on Ctrl-C, unless `work` calls `keep`.
 */
export async function withSandbox<T>(
  layout: Layout,
  config: Config,
  work: (sandbox: Sandbox, keep: () => void) => Promise<T>,
): Promise<T> {
  const needed = servicesFor(config);
  await installTools("sandbox");
  if (needed.includes("postgres")) await installTools("postgresql");
  mkdirSync(layout.folder, { recursive: true });
  let launched: Launched | undefined;
  const start = async () => {
    const running = await findSandbox(layout);
    // Spark may be someone else's.
    const missing = needed.find((name) => name !== "spark" && running && !running.pids[name]);
    if (missing) {
      throw new UserError(
        `The config now needs the ${missing} service. Run \`centrum sandbox down\` first.`,
      );
    }
    if (running) return running;
    console.log("Starting the sandbox's services.");
    launched = launchSandbox(layout, config);
    return launched.ready;
  };
  return withCleanup(
    async () => launched?.stop(),
    async () => {
      const sandbox = await withLock(layout.supervisor, "The sandbox is being started", start);
      return work(sandbox, () => launched?.release());
    },
  );
}
