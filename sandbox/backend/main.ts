import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { createBackend } from "./server";

const { port } = parseArgs({ options: { port: { type: "string", default: "0" } } }).values;
const { BACKEND_KEY_ID: keyId, BACKEND_SECRET: secret } = process.env;
if (!keyId || !secret) {
  console.error("Set BACKEND_KEY_ID and BACKEND_SECRET.");
  process.exit(1);
}

const server = createBackend({ keyId, secret }).listen(Number(port), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
