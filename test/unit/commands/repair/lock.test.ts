import { spawnSync } from "node:child_process";
import { hostname } from "node:os";
import type { Session } from "../../../../src/barrier/session";
import { withRepairLock } from "../../../../src/commands/repair/lock";
import { clientOf, Refusal, serve } from "../../../support/fake-workspace";

const LIVE = "laptop 1 owner 2026-01-01T00:00:00.000Z";
const RENEWED = "laptop 1 owner 2026-01-01T00:00:20.000Z";
const DEAD = `${hostname()} ${spawnSync("true").pid} owner 2026-01-01T00:00:00.000Z`;
const WAITING = "Waiting for another repair, on laptop.";

/** The first reads of the lock find `holders`, in order. The last of them then releases it. */
async function linesOfRepair(holders: string[], { isReleased = true } = {}): Promise<string[]> {
  const unread = [...holders];
  let lock = unread.at(0);
  const host = await serve((path, { content, overwrite }) => {
    if (path.endsWith("/delete")) return void (lock = undefined);
    if (path.endsWith("/import")) {
      if (lock && !overwrite) return new Refusal(400, { error_code: "RESOURCE_ALREADY_EXISTS" });
      return void (lock = Buffer.from(content, "base64").toString());
    }
    const holder = unread.shift();
    if (holder) lock = isReleased && unread.length === 0 ? undefined : holder;
    const found = holder ?? lock;
    return found ? { content: Buffer.from(found).toString("base64") } : new Refusal(404);
  });
  const lines: string[] = [];
  const log = (line: string) => void lines.push(line);
  const session = { client: clientOf(host), plan: { folder: "/small" }, log };
  await withRepairLock(session as unknown as Session, async (confirm) => {
    await confirm();
    log("Repaired.");
  });
  expect(lock).toBeUndefined();
  return lines;
}

test("a repair that finds no lock does not wait", async () => {
  expect(await linesOfRepair([])).toEqual(["Repaired."]);
});

test("a repair says once that it waits for another", async () => {
  expect(await linesOfRepair([LIVE, LIVE, RENEWED])).toEqual([WAITING, "Repaired."]);
});

test("a killed command's lock is taken over at once", async () => {
  expect(await linesOfRepair([DEAD], { isReleased: false })).toEqual(["Repaired."]);
});

test("a repair that loses the race for a killed command's lock says that it waits", async () => {
  expect(await linesOfRepair([DEAD, LIVE, LIVE, RENEWED])).toEqual([WAITING, "Repaired."]);
});
