import { readInputs } from "../../../../sandbox/data/diff-inputs";
import { diff, type DiffOptions } from "../../../../src/commands/diff/diff";
import { diffPlanOf } from "../../../../src/commands/diff/plan";
import { savedDiff } from "../../../../src/commands/review/saved-diff";
import { loadPlatform } from "../../../../src/compile/project";
import { commentOf } from "../../../../src/review/comment";
import { type Files, ProjectFolder } from "../../../support/project-folder";
import { CLEAN, READINGS, weatherProject } from "../../../support/weather";

const platformOf = ({ root }: ProjectFolder) => loadPlatform(root, "dev", { columns: "stale" });
const base = weatherProject();
const planOf = (head: ProjectFolder) => diffPlanOf(platformOf(base), platformOf(head));

test("layout, comments and descriptions leave nothing to run", () => {
  const head = weatherProject()
    .edit(READINGS, "    latitude,", "  LATITUDE, -- North is positive.")
    .edit(CLEAN, "Each record once.", "Every record once.");
  expect(planOf(head).affected).toEqual([]);
});

test("an edit affects its relation and the readers, which ignore the columns that they do not name", () => {
  const { edited, affected, ignored } = planOf(
    weatherProject().edit(READINGS, "    latitude,", "    round(latitude) AS latitude,"),
  );
  expect(edited).toEqual({ readings: ["readings"] });
  expect(affected).toEqual(expect.arrayContaining(["readings", "places", "scores", "totals"]));
  expect(affected).not.toContain("clean");
  expect(ignored.scores.readings).toEqual(["latitude"]);
  expect(ignored.places.readings).not.toContain("latitude");
});

const REPORT = {
  tables: [
    {
      table: "readings",
      added: 0,
      removed: 0,
      changed: 1,
      columns: { latitude: 1 },
      key: ["id"],
      examples: [{ key: { id: "4711" }, before: { latitude: "51.98" }, after: { latitude: "52" } }],
    },
  ],
  unreached: [{ table: "clean", flows: ["clean_uploaded"] }],
  failures: [{ table: "places", version: "head", message: "[CAST_INVALID_INPUT] 'Leaf 4711'" }],
};

async function printed(options: Partial<DiffOptions>, report: unknown = REPORT): Promise<string> {
  const log = jest.spyOn(console, "log").mockImplementation();
  const all = { base: base.root, env: "dev", format: "json", ...options } as const;
  await expect(diff(weatherProject().root, all, async () => report)).rejects.toThrow("incomplete");
  const text = log.mock.calls.join("\n");
  log.mockRestore();
  return text;
}

test.each(["json", "markdown", "text"] as const)(
  "as %s, a user's own values are shown only on request",
  async (format) => {
    const hidden = await printed({ format, inputs: "own" });
    expect(hidden).toMatch(/CAST_INVALID_INPUT/);
    expect(hidden).not.toMatch(/4711|98/);
    expect(await printed({ format, inputs: "own", showValues: true })).toMatch(/4711[^]*98/);
  },
);

test("the text says how to see the examples that it leaves out", async () => {
  expect(await printed({ format: "text", inputs: "own" })).toMatch(/--show-values to see them.$/);
  expect(await printed({ format: "text" })).not.toContain("--show-values");
});

test("a terminal gets aligned columns, and values without escapes or control characters", async () => {
  const examples = [
    { key: { id: "7" }, before: { note: "[a_]|\u001b[2J", tag: "@b" }, after: null },
  ];
  const text = await printed(
    { format: "text" },
    { ...REPORT, tables: [{ ...REPORT.tables[0], examples }] },
  );
  expect(text).toContain("not compared: [CAST_INVALID_INPUT] 'Leaf 4711'");
  expect(text.split("\n").slice(-4)).toEqual([
    "Table     Key   Before          After",
    "--------  ----  --------------  ------",
    "readings  id 7  note [a_]| [2J  no row",
    "                tag @b",
  ]);
});

test("equal examples are shown once, and several untested flows are called flows", async () => {
  const example = { key: {}, before: { latitude: "51.98" }, after: { latitude: "52" } };
  const text = await printed(
    { format: "text" },
    {
      ...REPORT,
      tables: [{ ...REPORT.tables[0], key: [], examples: [example, example] }],
      unreached: [{ table: "clean", flows: ["a", "b"] }],
    },
  );
  expect(text.match(/51\.98/g)).toHaveLength(1);
  expect(text).toContain("in the flows a, b of clean");
});

test("an example of a long value shows the part that changes", async () => {
  const [before, after] = ["old", "new"].map((end) => ({ note: "x".repeat(90) + end }));
  const tables = [{ ...REPORT.tables[0], examples: [{ key: {}, before, after }] }];
  const text = await printed({ format: "text" }, { ...REPORT, tables });
  expect(text).toMatch(/note \.{3}x{20}old +note \.{3}x{20}new$/);
});

test("the review's comment includes a saved diff, and says so if there is none", async () => {
  const { root } = new ProjectFolder({ "a.json": await printed({}), "b.json": "", "c.json": "[]" });
  const commentWith = (file: string) => commentOf([], undefined, { rows: savedDiff(root, file) });
  expect(commentWith("a.json")).toContain("| `readings` | 0 | 0 | 1 |  | `latitude` 1 |");
  expect(commentWith("a.json")).toContain("No input gives a row in the flow `clean_uploaded`");
  expect(commentWith("b.json")).toContain("The rows were not compared");
  expect(() => commentWith("c.json")).toThrow(/c.json is not what `centrum diff.*--silent/);
});

const inputsIn = (files: Files) =>
  readInputs(base.root, platformOf(base), new ProjectFolder(files).root);

test("a folder of inputs holds records, files and the rows of plain tables", () => {
  const rows = '\uFEFF{"id":"1"}\r\n\r\n{"id":"2"}\r\n';
  expect(
    inputsIn({ "a.JSONL": "{}", ".DS_Store": "", "imports/b": "", "tables/Notes.jsonl": rows }),
  ).toMatchObject({
    sent: [expect.stringMatching(/a\.JSONL$/)],
    put: [{ to: "imports" }],
    tables: { notes: ['{"id":"1"}', '{"id":"2"}'] },
  });
});

test.each([
  [{}, "holds no inputs"],
  [{ "a.csv": "" }, "a.csv: expected the stream's records"],
  [{ "tables/note.jsonl": "{}" }, 'did you mean "notes"'],
  [{ "tables/notes.jsonl": '{}\n{"flags":1}' }, 'notes.jsonl: row 2 has "flags"'],
  [{ "tables/notes.jsonl": "{" }, "row 1 is not valid JSON"],
])("the inputs %j are refused", (files, message) => {
  expect(() => inputsIn(files)).toThrow(message);
});
