import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import getPort from "get-port";
import { findSandbox } from "./control";
import { toolEnvironment } from "./environment";
import { layoutOf } from "./layout";
import { withCleanup } from "./processes/cleanup";
import { LOOPBACK, startServer } from "./processes/service";
import { sparkCommand, urlOf } from "./services";
import { installTools } from "./tools/install";

/**
 * Gives `work` an environment whose CENTRUM_SPARK_URL names a Spark server: the running sandbox's,
 * else the one that the variable names already, else one that lives as long as `work` does.
 */
export async function withSpark<T>(
  root: string,
  work: (env: NodeJS.ProcessEnv) => Promise<T>,
): Promise<T> {
  await installTools("sandbox");
  const env = toolEnvironment();
  const running = (await findSandbox(layoutOf(root)))?.urls.spark ?? env.CENTRUM_SPARK_URL;
  if (running) return work({ ...env, CENTRUM_SPARK_URL: running });

  console.error("Starting Spark. (`centrum sandbox up --no-deploy` keeps one warm.)");
  const folder = await mkdtemp(join(tmpdir(), "centrum-spark-"));
  const port = await getPort({ host: LOOPBACK });
  const command = sparkCommand({ port: String(port), folder });
  const server = startServer({ name: "spark", command, env, port, log: join(folder, "spark.log") });
  const remove = async () => {
    await server.stop();
    await rm(folder, { recursive: true, force: true });
  };
  return withCleanup(remove, async () => {
    await server.ready;
    return work({ ...env, CENTRUM_SPARK_URL: urlOf("spark", port) });
  });
}
