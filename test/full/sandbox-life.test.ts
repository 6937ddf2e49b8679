/** A sandbox's life on the small platform. Its cases run in order. */
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExecaChildProcess } from "execa";
import { awaitEnd, survivorsOf, treeOf } from "../../sandbox/processes/tree";
import { MINUTES, SMALL_PLATFORM, TestProject } from "../support/project";

jest.setTimeout(10 * MINUTES);

const TOTALS = "SELECT sensor, readings, score FROM main.sensor_totals ORDER BY sensor";
let project: TestProject;

beforeAll(() => {
  project = TestProject.copy(SMALL_PLATFORM);
});
afterAll(() => project.dispose());

function printing(command: ExecaChildProcess, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    command.stdout?.on("data", (chunk) => String(chunk).includes(text) && resolve());
    void command.then(({ all }) => reject(new Error(`It ended before "${text}":\n${all}`)));
  });
}

test("a command that needs the sandbox says how to start it", async () => {
  expect(await project.run("sandbox", "query", "SELECT 1")).toMatchObject({
    exitCode: 1,
    stderr: "The sandbox is not running. Start it with `centrum sandbox up`.",
  });
});

test("Ctrl-C in mid-deploy leaves no process behind, and the next `up` carries on", async () => {
  const up = project.run("sandbox", "up");
  await printing(up, "local-lakehouse  Plan:");
  const processes = await treeOf(up.pid ?? 0);
  up.kill("SIGINT");
  expect((await up).exitCode).toBe(130);
  expect(processes.length).toBeGreaterThan(8);
  expect(await survivorsOf(processes)).toEqual([]);

  expect(await project.centrum("sandbox", "up")).toMatch(/local-lakehouse {2}Apply complete!/);
});

test("tables, the stream, checkpoints, ports and state survive `down` and `up`", async () => {
  await project.centrum("sandbox", "send", "samples/readings.jsonl");
  await project.centrum("sandbox", "update");
  await project.send([{ id: 4, sensor: "b", value: 0.5 }]);
  const before = await project.sandbox();

  await project.centrum("sandbox", "down");
  const printed = await project.centrum("sandbox", "up");

  expect(printed.match(/No changes\./g)).toHaveLength(2);
  expect((await project.sandbox()).urls).toEqual(before.urls);
  expect(await project.query(TOTALS)).toEqual([
    { sensor: "a", readings: 2, score: 7 },
    { sensor: "b", readings: 1, score: 20 },
  ]);
  await project.centrum("sandbox", "update");
  expect(await project.query(TOTALS)).toEqual([
    { sensor: "a", readings: 2, score: 7 },
    { sensor: "b", readings: 2, score: 21 },
  ]);
  expect(await project.query("SELECT count(*) AS n FROM main.records")).toEqual([{ n: 5 }]);
});

test("`put` writes to a volume and a bucket, and names one that is not there", async () => {
  const put = (target: string) => project.run("sandbox", "put", "samples/readings.jsonl", target);
  expect((await put("drops/in/")).all).toBe(
    "Wrote /Volumes/small_local/main/drops/in/readings.jsonl",
  );
  expect((await put("storage/a b")).all).toBe("Wrote s3://small-local-storage-123456789012/a b");
  expect(await put("s3://absent/a")).toMatchObject({
    exitCode: 1,
    stderr: "s3://absent/a: The specified bucket does not exist",
  });
});

test("a principal that the running workspace does not know asks for a restart", async () => {
  project.edit("config/local.yaml", "[small-analysts]", "[newcomers]");
  const { exitCode, stderr } = await project.run("sandbox", "up");
  project.edit("config/local.yaml", "[newcomers]", "[small-analysts]");
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/before the config named newcomers.*sandbox down/);
});

test("a service that is killed comes back with its data", async () => {
  const { pids } = await project.sandbox();
  process.kill(pids.workspace!, "SIGKILL");
  const answer = () => project.query(TOTALS).catch(() => undefined);
  while ((await project.sandbox()).pids.workspace === pids.workspace || !(await answer())) {
    await sleep(500);
  }
  expect(await answer()).toHaveLength(2);
});

test("a second checkout runs beside it, and ends whole when its supervisor is killed", async () => {
  const first = await project.sandbox();
  const other = TestProject.copy(SMALL_PLATFORM);
  // One JVM is enough to show that ports and data are apart.
  other.env.CENTRUM_SPARK_URL = first.urls.spark;
  try {
    await other.centrum("sandbox", "up", "--no-deploy");
    const second = await other.sandbox();
    expect(second.urls.aws).not.toBe(first.urls.aws);
    expect((await other.run("sandbox", "query", TOTALS)).stderr).toContain("Is it deployed?");

    const processes = await treeOf(second.pid);
    process.kill(second.pid, "SIGKILL");
    // With a grace longer than the test's limit, this returns only if they end by themselves.
    await awaitEnd(processes, 60 * MINUTES);
    expect(await other.centrum("sandbox", "down")).toBe("The sandbox is not running.");
  } finally {
    await other.dispose();
  }
  expect(await project.query(TOTALS)).toHaveLength(2);
});

test("`reset` stops it and deletes its data and state", async () => {
  const processes = await treeOf((await project.sandbox()).pid);
  expect(existsSync(project.path(".sandbox/data/terraform/local-stream.tfstate"))).toBe(true);
  await project.centrum("sandbox", "reset");
  expect(await survivorsOf(processes)).toEqual([]);
  expect(existsSync(project.path(".sandbox/data"))).toBe(false);
});
