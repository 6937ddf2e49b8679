import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { awaitEnd, treeOf } from "./tree";

/**
 * Runs a command beside a watcher that ends its process group once stdin closes. The system closes
 * it however this process dies, so even `kill -9` leaves nothing behind, and no pid is kept on file.
 */
const LIFELINE = `exec 3<&0; (read -r _ <&3; kill -TERM 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-`;
const GRACE_MS = 15_000;

export interface ChildOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly cwd?: string;
  /** A file descriptor for stdout and stderr, in place of pipes. */
  readonly output?: number;
}

export interface Child {
  readonly pid: number | undefined;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The exit code, or 1 after a signal. */
  readonly exited: Promise<number>;
  /** Returns when it and all that it started are gone. */
  stop(): Promise<void>;
}

export function startChild(command: readonly string[], options: ChildOptions): Child {
  const { env, cwd, output = "pipe" as const } = options;
  const child = spawn("/bin/sh", ["-c", LIFELINE, "sandbox", ...command], {
    env,
    cwd,
    stdio: ["pipe", output, output],
    detached: true,
  });
  return {
    pid: child.pid,
    stdout: child.stdout ?? Readable.from([]),
    stderr: child.stderr ?? Readable.from([]),
    exited: once(child, "close").then(([code]) => (code as number | null) ?? 1),
    async stop() {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
      const tree = await treeOf(child.pid);
      child.stdin?.end();
      await awaitEnd(tree, GRACE_MS);
    },
  };
}
