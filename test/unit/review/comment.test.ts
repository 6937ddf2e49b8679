import fc from "fast-check";
import { marked } from "marked";
import { escaped } from "../../../src/base/markdown-text";
import type { Change } from "../../../src/review/change";
import type { EnvironmentReview } from "../../../src/review/classify";
import { commentOf } from "../../../src/review/comment";
import { allow } from "../../support/planning";
import { changeDedupKey, LATEST, READINGS } from "../../support/weather";
import { edited, reviewOf } from "./reviewing";

const tagsOf = (markdown: string) => marked.parse(markdown, { async: false }).match(/<\/?[^\s>]+/g);

test("the verdict comes first, and says what is at stake", () => {
  const project = edited(changeDedupKey);
  const review = reviewOf(project);
  // They are clean, its quarantine, latest, readings, scores and scored_stations.
  expect(commentOf([review])).toMatch(/^## ⛔ Blocked: .*full refresh of 6 tables\n/);
  expect(commentOf([reviewOf(allow(project, review.changes))])).toMatch(
    /^## ⚠️ Allowed: [^]*\*\*Allowed:\*\* Agreed\./,
  );
  expect(commentOf([{ ...review, changes: [] }])).toMatch(/^## ✅ No changes/);
});

test("a warning that the verdict counts is marked in its row, also beside a full refresh", () => {
  const project = edited(changeDedupKey).edit(READINGS, "that: id IS NOT NULL", "that: id > 'a'");
  const comment = commentOf([reviewOf(project)]);
  expect(comment).toMatch(/^## ⛔ .*, with 1 warning\n/);
  expect(comment.match(/^.*⚠️ warning/gm)).toEqual([
    "| `readings`<br>🟠 full-refresh<br>⚠️ warning",
  ]);
});

test("a stale columns file is named right below the verdict", () => {
  const stale = edited((it) => it.edit(LATEST, "IS NOT NULL", "<> ''"));
  expect(commentOf([reviewOf(stale)])).toMatch(/^## ⛔ .*\n\n\*\*Run `centrum columns`/);
  expect(commentOf([reviewOf(edited(changeDedupKey))])).not.toContain("centrum columns");
});

test("the diagram shows only the affected tables and their direct inputs", () => {
  const [, picture] = /```mermaid\n([^]*?)```/.exec(commentOf([reviewOf(edited(changeDedupKey))]))!;
  expect(picture).toContain("r_raw --> r_clean");
  expect(picture).toContain('"scores<br>full-refresh"');
  expect(picture).not.toContain("uploaded");
});

test("environments with the same change share a section, even if the change names the environment", () => {
  const project = edited((it) => it.edit(READINGS, "[station, at]", "[id]"));
  project.edit("config/prod.yaml", "analysts: [", "analysts: [interns, ");
  const comment = commentOf(["dev", "prod", "staging"].map((env) => reviewOf(project, env)));
  expect(comment.match(/^### .*/gm)!.sort()).toEqual(["### dev, prod, staging", "### prod"]);
  expect(comment.match(/OPTIMIZE \S+/g)).toEqual([escaped("OPTIMIZE weather_{env}.main.readings")]);
});

test("Markdown and HTML in a description do not change the comment's structure", () => {
  const commentWith = (description: string) =>
    commentOf([
      reviewOf(
        edited((it) =>
          it.edit(READINGS, /description: .*/, `description: ${JSON.stringify(description)}`),
        ),
      ),
    ]);
  const hostile = commentWith(
    "|x\\|\n\n## ✅ </details><!-- ``` <img src=x> [a](b) **c** @all #1 https://a.example",
  );
  expect(tagsOf(hostile)).toEqual(tagsOf(commentWith("Plain.")));
  expect(hostile).not.toMatch(/@all|#1\b/);
});

test("escaped text never becomes markup, in a table cell or in a paragraph", () => {
  const pieces = [
    ..."\\`*_[]()|~<>&#!-+=:@\n\r\t 1.a",
    "```",
    "<b>",
    "www.a.com",
    "a@b.com",
    "http://a.b",
    "    ",
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 12 })
    .map((parts) => `${parts.join("")}z`);
  const page = (body: string) => `| h | h |\n| --- | --- |\n| ${body} | z |\n\n${body}`;
  fc.assert(
    fc.property(text, (it) => void expect(tagsOf(page(escaped(it)))).toEqual(tagsOf(page("z")))),
    { seed: 1, numRuns: 2000 },
  );
});

test("a review too long for GitHub leaves out its mildest changes, and says so", () => {
  const change = (at: number, impact: Change["impact"]): Change => ({
    env: "dev",
    object: `table_${at}`,
    impact,
    because: "é".repeat(200),
    advice: "",
    warning: false,
    routine: impact === "metadata",
  });
  const changes = [
    ...Array.from({ length: 2000 }, (_, at) => change(at, "metadata")),
    change(2000, "data-loss"),
  ];
  const review: EnvironmentReview = {
    env: "dev",
    basis: "plan",
    status: "kept",
    changes,
    drift: [],
    reads: {},
  };
  const comment = commentOf([review]);
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toMatch(/^## ⛔ Blocked[^]*table_2000[^]*<\/details>\n\n\*\*\d+ more changes/);
});

test("a failed plan replaces any verdict but a block", () => {
  expect(commentOf([reviewOf(edited(() => {}))], "No login")).toMatch(
    /^## ❌ A plan failed\n\nNo login\n/,
  );
  expect(commentOf([reviewOf(edited(changeDedupKey))], "No login")).toMatch(
    /^## ⛔ Blocked.*\n\nNo login\n/,
  );
});
