import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that lasts until the file's tests end. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "centrum-test-"));
  folders.push(folder);
  return folder;
}
