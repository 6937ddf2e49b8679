import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../base/problems";
import { type RowDiff, rowDiffSchema } from "../../derive/diff/format";

/** Reads the JSON that `centrum diff` printed. The file is empty if that command could not run. */
export function savedDiff(root: string, file: string): RowDiff | null {
  const path = resolve(root, file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`--diff: there is no file ${path}.`);
  const text = readFileSync(path, "utf8").trim();
  try {
    return text === "" ? null : rowDiffSchema.parse(JSON.parse(text));
  } catch {
    throw new UserError(
      `--diff: ${path} is not what \`centrum diff --format json\` prints. If you ran it through npm, pass --silent to leave out npm's own lines.`,
    );
  }
}
