import { reviewRefresh, tablesToRefresh } from "../../../src/commands/review/refresh";
import { loadPlatform } from "../../../src/compile/project";
import type { TerraformJson } from "../../../src/derive/lift";
import { isBlocked } from "../../../src/review/change";
import { classify } from "../../../src/review/classify";
import { enforceGuard } from "../../../src/review/guard";
import { compareStacks } from "../../../src/terraform/compare-stacks";
import { withLongValues } from "../../../src/derive/long-values";
import { allow } from "../../support/planning";
import type { ProjectFolder } from "../../support/project-folder";
import { changeDedupKey, CLEAN, weatherProject } from "../../support/weather";
import {
  baseStacks,
  byObject,
  configure,
  copyOf,
  type Edit,
  edited,
  mentioning,
  reviewOf,
  stacksOf,
} from "./reviewing";

const blocked = (project: ProjectFolder, env = "dev") =>
  reviewOf(project, env)
    .changes.filter(isBlocked)
    .map(({ object }) => object);

function allowed(edit: Edit): ProjectFolder {
  const project = edited(edit);
  return allow(project, reviewOf(project).changes);
}

/** Lists the resources with `prevent_destroy`, and the tables whose upload refuses a reset. */
function protectedIn(stacks: TerraformJson[]): string[] {
  return stacks.map(withLongValues).flatMap(({ resource = {} }) =>
    Object.entries(resource).flatMap(([type, resources]) =>
      Object.entries(resources).flatMap(([name, it]) => {
        if (it.lifecycle?.prevent_destroy) return `${type}.${name}`;
        const table = /\/relations\/(\w+)\.json$/.exec(String(it.path))?.[1];
        if (!table) return [];
        const { properties } = JSON.parse(Buffer.from(it.content_base64, "base64").toString());
        return properties["pipelines.reset.allowed"] === "false" ? table : [];
      }),
    ),
  );
}

function liftedIn(project: ProjectFolder): string[] {
  const still = protectedIn(stacksOf(project));
  return protectedIn(baseStacks()).filter((it) => !still.includes(it));
}

describe("an allowance", () => {
  test("is needed for each table, and without it the exit code is 2", () => {
    const project = edited(changeDedupKey);
    const { changes } = reviewOf(project);
    expect(() => enforceGuard(changes)).toThrow(expect.objectContaining({ exitCode: 2 }));
    allow(
      project,
      changes.filter(({ object }) => object !== "scores"),
    );
    expect(blocked(project)).toEqual(["scores"]);
    expect(liftedIn(project)).toEqual([]);
  });

  test("applies in every environment, and survives edits to comments and descriptions", () => {
    const project = allowed(changeDedupKey)
      .edit(CLEAN, "SELECT", "SELECT -- why\n")
      .edit(CLEAN, /description: .*/, "description: New.");
    expect([...blocked(project), ...blocked(project, "prod")]).toEqual([]);
  });

  test("does not apply to another change, in its table or downstream", () => {
    const project = allowed(changeDedupKey).edit(CLEAN, "[station, id]", "[station]");
    expect(blocked(project)).toEqual(expect.arrayContaining(["clean", "scores"]));
    expect(liftedIn(project)).toEqual([]);
  });

  test("does not apply if the same result is reached from another starting point", () => {
    const base = stacksOf(
      edited((it) => it.edit(CLEAN, /^distinct_by: .*/m, "distinct_by: [station]")),
    );
    expect(isBlocked(byObject(reviewOf(allowed(changeDedupKey), "dev", base)).clean)).toBe(true);
  });

  test("lifts the reset protection only from its own table", () => {
    expect(liftedIn(allowed(changeDedupKey))).toEqual(["scores"]);
  });

  test("lifts prevent_destroy only from its own resource and for that new name, in every environment", () => {
    const project = allowed((it) =>
      it.edit("config/defaults.yaml", "data_exports: {", "data_exports: { name: exports,"),
    );
    expect(liftedIn(project)).toEqual(["databricks_volume.data_exports"]);
    expect(blocked(project, "prod")).toEqual([]);
    expect(liftedIn(project.edit("config/defaults.yaml", "name: exports", "name: other"))).toEqual(
      [],
    );
  });

  test.each<[string, Edit]>([
    [
      "the stream",
      (it) => it.edit("config/defaults.yaml", "\nstream:", "\nstream:\n  retention_hours: 72"),
    ],
    ["a layer", configure("retention: { bronze_days: 72 }")],
  ])(
    "for a shorter retention of %s lifts no protection, and does not cover an even shorter one",
    (_, edit) => {
      const project = allowed(edit);
      expect([...blocked(project), ...liftedIn(project)]).toEqual([]);
      expect(blocked(project.edit("config/defaults.yaml", ": 72", ": 71"))).not.toEqual([]);
    },
  );

  test("must give a reason", () => {
    const project = allowed(changeDedupKey).edit("allowances.yaml", "Agreed.", '" "');
    expect(project.problems()).toEqual([
      expect.stringMatching(/^allowances.yaml:4: reason: .*reason/),
    ]);
  });
});

describe("a refresh on demand", () => {
  const reviewIn = ({ root }: ProjectFolder, table = "readings") =>
    reviewRefresh(loadPlatform(root, "dev"), table);

  test("covers the streams downstream, in order, and each needs its own allowance", () => {
    const project = weatherProject();
    const review = reviewIn(project);
    const tables = tablesToRefresh(loadPlatform(project.root, "dev"), review);
    expect(tables).toEqual(["readings", "scores", "scored_stations"]);
    expect(
      review.changes
        .filter(isBlocked)
        .map(({ object }) => object)
        .sort(),
    ).toEqual(tables.toSorted());
    expect(reviewIn(allow(project, review.changes)).changes.filter(isBlocked)).toEqual([]);
  });

  test("is not allowed by the allowance for a change", () => {
    expect(isBlocked(byObject(reviewIn(allowed(changeDedupKey))).scores)).toBe(true);
  });

  test("is refused for a view", () => {
    expect(() => reviewIn(weatherProject(), "places")).toThrow(/places.*view/);
  });
});

describe("stack code", () => {
  const changesOf = (
    edit: (stream: Required<TerraformJson>) => TerraformJson | void,
    base = baseStacks()[0],
  ) => {
    const head = copyOf(base) as Required<TerraformJson>;
    return classify("dev", compareStacks(base, edit(head) ?? head), [], { basis: "checkouts" })
      .changes;
  };
  const moveKey = ({ resource }: Required<TerraformJson>) =>
    void (resource.aws_kms_key = { other: resource.aws_kms_key.stream });

  test("that moves a key to another address loses data, unless a moved block carries it", () => {
    expect(changesOf(moveKey)[0]).toMatchObject({
      object: "aws_kms_key.stream",
      impact: "data-loss",
    });
    const moved = [{ from: "aws_kms_key.stream", to: "aws_kms_key.other" }];
    expect(changesOf((stack) => (moveKey(stack), { ...stack, moved }))).toMatchObject([
      { object: "aws_kms_key.other", impact: "metadata" },
    ]);
  });

  test("that moves the stream to another address also invalidates its reader's checkpoint", () => {
    const [stream, lakehouse] = baseStacks();
    const moved = copyOf(stream) as Required<TerraformJson>;
    moved.resource.aws_kinesis_stream = { moved: moved.resource.aws_kinesis_stream.ingest };
    const resources = [...compareStacks(stream, moved), ...compareStacks(lakehouse, lakehouse)];
    expect(byObject(classify("dev", resources, [], { basis: "checkouts" }))).toMatchObject({
      "aws_kinesis_stream.ingest": {
        impact: "data-loss",
        because: mentioning("address", "aws_kinesis_stream.moved"),
      },
      raw: { impact: "data-loss", because: mentioning("checkpoint") },
    });
  });

  test("that edits a resource of an unknown type warns that the real plan will decide", () => {
    const base = { resource: { aws_db_instance: { main: { engine: "postgres" } } } };
    const edit = (values: object) =>
      changesOf(
        () => ({ resource: { aws_db_instance: { main: { engine: "postgres", ...values } } } }),
        base,
      );
    expect(edit({ engine: "mysql" })).toMatchObject([
      { impact: "metadata", warning: true, because: mentioning("postgres", "mysql", "real plan") },
    ]);
    expect(edit({ tags: { a: "b" } })).toMatchObject([{ impact: "metadata" }]);
  });

  test("that takes a Deny out of a policy widens access", () => {
    const [change] = changesOf(({ resource }) => void delete resource.aws_s3_bucket_policy.archive);
    expect(change).toMatchObject({
      warning: true,
      because: mentioning("no longer", "denies"),
    });
  });
});
