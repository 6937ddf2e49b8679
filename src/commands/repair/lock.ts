/** A workspace file makes repairs take turns. A killed command's lock is taken over. */
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Session } from "../../barrier/session";
import { UserError } from "../../base/problems";
import {
  createWorkspaceFile,
  deleteWorkspaceFile,
  readWorkspaceFile,
  writeWorkspaceFile,
} from "../../databricks/files";

const RENEW_MILLIS = 20_000;
/** A lock that has not been renewed for this long is abandoned. Only the waiter's clock counts. */
const ABANDONED_MILLIS = 120_000;

/** `work` must call `confirm` before each step, in case this process stalled and lost the lock. */
export async function withRepairLock(
  { client, plan, log }: Session,
  work: (confirm: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const path = `${plan.folder}/repair-lock.txt`;
  const owner = `${hostname()} ${process.pid} ${randomUUID()}`;
  const text = () => `${owner} ${new Date().toISOString()}`;
  // The lock must still be renewed and released after an interrupt.
  const steady = client.withSignal(undefined);
  const isOurs = async () => (await readWorkspaceFile(steady, path))?.startsWith(owner) ?? false;

  let seen: { text: string; at: number } | undefined;
  let announced = false;
  await client.poll(async () => {
    if (await createWorkspaceFile(steady, path, text())) return true;
    const held = await readWorkspaceFile(steady, path);
    if (held === undefined) return undefined;
    if (held.startsWith(owner)) return true;
    if (seen?.text !== held) seen = { text: held, at: Date.now() };
    if (!hasDied(held) && Date.now() - seen.at < ABANDONED_MILLIS) {
      if (!announced) log(`Waiting for another repair, on ${held.split(" ")[0]}.`);
      announced = true;
      return undefined;
    }
    // Of two waiters that take over at once, the one that wrote last goes on.
    await writeWorkspaceFile(steady, path, text());
    await steady.wait(8);
    return (await isOurs()) || undefined;
  });

  // Renewals and checks take turns, so that none reads half a file or follows the release.
  let turn: Promise<unknown> = Promise.resolve();
  const ifOurs = (act: () => Promise<void>): Promise<boolean> => {
    const done = turn.then(async () => (await isOurs()) && act().then(() => true));
    turn = done.catch(() => {});
    return done;
  };
  const renew = () => ifOurs(() => writeWorkspaceFile(steady, path, text()));
  const timer = setInterval(() => void renew().catch(() => {}), RENEW_MILLIS);
  try {
    await work(async () => {
      if (!(await renew()))
        throw new UserError("Another repair took over while this one was stalled. Run it again.");
    });
  } finally {
    clearInterval(timer);
    await ifOurs(() => deleteWorkspaceFile(steady, path));
  }
}

function hasDied(lock: string): boolean {
  const [host, pid] = lock.split(" ");
  if (host !== hostname()) return false;
  try {
    // Signal 0 only tests whether the process exists.
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
