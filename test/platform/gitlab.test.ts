import { join } from "node:path";
import execa from "execa";
import { shippedPath } from "../../src/base/package-root";
import { Refusal, serve } from "../support/fake-workspace";
import { GITLAB_INPUTS, gitlabDocuments } from "../support/gitlab";
import { ProjectFolder } from "../support/project-folder";

const [{ spec }, jobs] = gitlabDocuments(".gitlab/environment.yml", GITLAB_INPUTS);
const [{ diff, review }] = gitlabDocuments(".gitlab/jobs.yml");

test("the environment's jobs declare every input that they use", () => {
  expect(Object.keys(spec.inputs)).toEqual(Object.keys(GITLAB_INPUTS));
  expect(JSON.stringify(jobs)).not.toContain("undefined");
});

test.each([
  ["preview", "plan-role", "plan-client", "false"],
  ["plan", "plan-role", "deploy-client", undefined],
  ["drift", "plan-role", "deploy-client", undefined],
  ["apply", "deploy-role", "deploy-client", undefined],
])("%s logs in as %s and %s", (job, ...expected) => {
  const variables = { ...jobs[".environment-dev"].variables, ...jobs[`${job} dev`].variables };
  const names = ["AWS_ROLE_ARN", "DATABRICKS_CLIENT_ID", "CENTRUM_ASSUME_ROLE"];
  expect(names.map((name) => variables[name])).toEqual(expected);
});

test("an apply waits for a person, and holds back the next environment", () => {
  expect(jobs["apply dev"]).toMatchObject({ when: "manual", allow_failure: false });
});

test.each([
  [{ "plans/dev/failed": "" }, 1],
  [{ "plans/dev/review.json": "{}" }, 0],
])("the review job, with the files %j, posts its note and exits with %d", async (files, code) => {
  // This `npm` fails on the flag, as the real review does.
  const programs = `npm() { echo "## A review"; [[ "$*" != *--plan-failed* ]]; }
node() { echo "posted $2"; }`;
  const { exitCode, stdout } = await execa(
    "bash",
    ["-ec", `${programs}\n${review.script.at(-1)}`],
    {
      cwd: new ProjectFolder(files).root,
      reject: false,
    },
  );
  expect([exitCode, stdout]).toEqual([code, "## A review\nposted comment.md"]);
});

describe("the compared rows", () => {
  // This `npm` prints the base for `diff`, and the file that follows `--diff` for `review`.
  const programs = `node() { :; }
npm() {
  [[ "$*" =~ ' diff '.*--base\\ (.+) ]] && echo "Rows against \${BASH_REMATCH[1]}" && return
  [[ "$*" =~ --diff\\ ([^ ]+) ]] && rows=$(cat "\${BASH_REMATCH[1]}") && echo "Review: [$rows]"
}`;
  const run = (job: { script: string[] }, cwd: string) =>
    execa("bash", ["-ec", `${programs}\n${job.script.at(-1)}`], {
      cwd,
      env: { CI_MERGE_REQUEST_DIFF_BASE_SHA: "abc123" },
    });

  test("reach the review as an artifact, even if a query failed", async () => {
    const { root } = new ProjectFolder({});
    await run(diff, root);
    expect((await run(review, root)).stdout).toBe("Review: [Rows against abc123]");
    expect(diff).toMatchObject({
      stage: "check",
      allow_failure: true,
      artifacts: { when: "always", paths: ["diff.json"] },
    });
  });

  test("are an empty file if their job left none", async () => {
    expect((await run(review, new ProjectFolder({}).root)).stdout).toBe("Review: []");
  });
});

describe("the note", () => {
  const post = (url: string, text: string) =>
    execa(
      process.execPath,
      [shippedPath(".gitlab/note.mjs"), join(new ProjectFolder({ "a.md": text }).root, "a.md")],
      {
        env: {
          CI_API_V4_URL: url,
          CI_MERGE_REQUEST_PROJECT_ID: "7",
          CI_MERGE_REQUEST_IID: "3",
          CENTRUM_GITLAB_TOKEN: "token",
        },
        extendEnv: false,
        reject: false,
      },
    );

  test("is posted once and then updated, and nobody else's is touched", async () => {
    const quote = { id: 0, author: { id: 2 }, body: "<!-- centrum --> A copy" };
    const notes = [{ ...quote }];
    const url = await serve((path, { page, body }, { method }) => {
      if (path === "/user") return { id: 1 };
      const [, id] = /^\/projects\/7\/merge_requests\/3\/notes\/?(\d*)$/.exec(path)!;
      // Each page holds one note, so the job's own is not on the first.
      if (method === "GET") return notes.slice(page - 1, Number(page));
      const at = method === "PUT" ? Number(id) : notes.length;
      return (notes[at] = { id: at, author: { id: 1 }, body });
    });
    await post(url, "First");
    await post(url, "Second");
    expect(notes).toEqual([
      quote,
      { id: 1, author: { id: 1 }, body: "<!-- centrum -->\n\nSecond" },
    ]);
  });

  test("fails the job if GitLab refuses the token", async () => {
    const { exitCode, stderr } = await post(await serve(() => new Refusal(401)), "First");
    expect([exitCode, stderr]).toEqual([1, "GitLab refused GET user (401): {}"]);
  });
});
