import { shippedPath } from "../src/package-root";
import { BACKEND_LOGIN } from "./identities";
import type { Layout } from "./layout";
import { LOOPBACK } from "./processes/service";
import { tools } from "./tools/paths";

export type ServiceName = "spark" | "aws" | "backend" | "workspace";
export type Urls = Readonly<Record<ServiceName, string>>;

interface Context {
  readonly port: string;
  /** The service's own, for data that outlives it. */
  readonly folder: string;
  readonly urls: Urls;
  readonly layout: Layout;
}

interface Service {
  readonly description: string;
  readonly scheme: string;
  readonly env?: NodeJS.ProcessEnv;
  command(context: Context): string[];
}

export const pythonModule = (name: string, ...args: string[]): string[] => [
  tools.python,
  ...["-m", `centrum_sandbox.${name}`, ...args],
];

export const nodeScript = (file: string, ...args: string[]): string[] => [
  process.execPath,
  ...["--require", require.resolve("tsx/cjs"), shippedPath("sandbox", file), ...args],
];

export const sparkCommand = ({ port, folder }: Pick<Context, "port" | "folder">): string[] =>
  pythonModule("spark", "--port", port, "--folder", folder, "--jars", tools.jars);

/** All start at once, each on a port of its own, so none may need another in order to start. */
export const SERVICES: Readonly<Record<ServiceName, Service>> = {
  spark: { description: "Apache Spark with Delta Lake", scheme: "sc", command: sparkCommand },
  aws: {
    description: "moto, for AWS",
    scheme: "http",
    command: ({ port, folder }) => pythonModule("aws", "--port", port, "--folder", folder),
  },
  backend: {
    description: "a stand-in for the backend",
    scheme: "http",
    env: { BACKEND_KEY_ID: BACKEND_LOGIN.keyId, BACKEND_SECRET: BACKEND_LOGIN.secret },
    command: ({ port }) => nodeScript("backend/main.ts", "--port", port),
  },
  workspace: {
    description: "a stand-in for the Databricks workspace",
    scheme: "http",
    command: ({ port, folder, urls, layout }) =>
      pythonModule(
        "workspace",
        ...["--port", port, "--folder", folder, "--identities", layout.identities],
        ...["--spark", urls.spark, "--aws", urls.aws, "--serving", urls.backend],
      ),
  },
};

export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

export const urlOf = (name: ServiceName, port: number): string =>
  `${SERVICES[name].scheme}://${LOOPBACK}:${port}`;
