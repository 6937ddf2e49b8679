import execa from "execa";

export type Step = readonly [title: string, run: () => Promise<unknown>];

export const runner =
  (env: NodeJS.ProcessEnv) =>
  (file: string, ...args: string[]) =>
    execa(file, args, { env, extendEnv: false, preferLocal: true, stdio: "inherit" });

/** Runs every step, so that one failure does not hide the next, and sets the exit code. */
export async function runSteps(steps: readonly Step[]): Promise<void> {
  const summary: string[] = [];
  for (const [title, run] of steps) {
    console.log(`\n== ${title}`);
    const started = Date.now();
    const outcome = await run().then(
      () => "ok    ",
      (error: Error) => {
        console.error(error.message);
        process.exitCode = 1;
        return "FAILED";
      },
    );
    summary.push(`${outcome} ${title} (${Math.round((Date.now() - started) / 1000)} s)`);
  }
  console.log(`\n${summary.join("\n")}`);
}
