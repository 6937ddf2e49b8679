import { setTimeout as sleep } from "node:timers/promises";
import execa from "execa";

/** A process by its id and start time, since the system gives a dead process's id to another. */
export interface KnownProcess {
  readonly pid: number;
  readonly parent: number;
  readonly started: string;
}

async function livingProcesses(): Promise<KnownProcess[]> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=,ppid=,stat=,lstart="], {
    // A second Ctrl-C must not reach it.
    detached: true,
  });
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, status, ...started] = line.trim().split(/\s+/);
    if (status?.startsWith("Z")) return [];
    return { pid: Number(pid), parent: Number(parent), started: started.join(" ") };
  });
}

/** A process and all below it, those in process groups and sessions of their own too. */
export async function treeOf(pid: number): Promise<KnownProcess[]> {
  const all = await livingProcesses();
  const tree = all.filter((each) => each.pid === pid);
  for (const member of tree) tree.push(...all.filter((each) => each.parent === member.pid));
  return tree;
}

export async function survivorsOf(known: readonly KnownProcess[]): Promise<KnownProcess[]> {
  return (await livingProcesses()).filter((each) =>
    known.some(({ pid, started }) => pid === each.pid && started === each.started),
  );
}

/** Waits for processes that were asked to end, and kills those that outlast the grace. */
export async function awaitEnd(known: readonly KnownProcess[], graceMs: number): Promise<void> {
  const deadline = Date.now() + graceMs;
  for (let left = await survivorsOf(known); left.length > 0; left = await survivorsOf(left)) {
    if (Date.now() > deadline) left.forEach(kill);
    await sleep(150);
  }
}

function kill({ pid }: KnownProcess): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
