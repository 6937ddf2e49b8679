import { allowancesFor, fullRefreshes, verdictOf } from "../support/planning";
import { MINUTES, TestProject } from "../support/project";

jest.setTimeout(40 * MINUTES);

const project = TestProject.copy();
afterAll(() => project.dispose());

async function backend(path: string, body?: object) {
  const { urls } = await project.sandbox();
  const response = await fetch(
    `${urls.backend}${path}`,
    body && { method: "POST", body: JSON.stringify(body) },
  );
  expect(response.ok).toBe(true);
  return response.text();
}

test("a column dropped from clean_data rebuilds the macro results, also after a failed apply", async () => {
  await project.centrum("sandbox", "up");
  await project.centrum("sandbox", "send", "samples/measurements.jsonl");
  await project.centrum("sandbox", "update");
  const results = () =>
    project.query(
      "SELECT id, raw_id, to_json(macro_output) AS output FROM centrum.experiment_macro_data ORDER BY id",
    );
  const before = await results();
  expect(before).not.toEqual([]);

  project.edit("sql/fragments/clean_columns.sql", "    hour(timestamp) AS hour,\n", "");
  await project.centrum("columns");
  const blocked = await verdictOf(project, "plan", "local");
  expect(blocked).toMatchObject({
    exitCode: 2,
    impacts: {
      clean_data: "full-refresh",
      experiment_raw_data: "full-refresh",
      experiment_macro_data: "full-refresh",
    },
  });
  expect(blocked.impacts).not.toHaveProperty("raw_data");

  project.write("allowances.yaml", allowancesFor(blocked.changes));
  const allowed = await verdictOf(project, "plan", "local");
  expect(allowed).toMatchObject({ exitCode: 0, impacts: blocked.impacts });
  await backend("/control", { fault: "failing" });
  expect((await project.run("apply", "local")).exitCode).toBe(1);
  expect(await verdictOf(project, "plan", "local")).toMatchObject({
    exitCode: 0,
    changes: allowed.changes,
  });

  await backend("/control", {});
  await project.centrum("apply", "local");
  expect(await results()).toEqual(before);
  expect(await backend("/calls")).toContain("macros");
  expect((await project.query("SELECT * FROM centrum.clean_data"))[0]).not.toHaveProperty("hour");
  const rebuilt = Object.keys(blocked.impacts).filter(
    (name) => blocked.impacts[name] === "full-refresh",
  );
  expect(new Set((await fullRefreshes(project)).flat())).toEqual(new Set(rebuilt));
  expect(await verdictOf(project, "plan", "local", "--expect-empty")).toMatchObject({
    exitCode: 0,
    changes: [],
  });
});
