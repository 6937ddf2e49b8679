import { parseArgs } from "node:util";
import { LOOPBACK } from "../processes/service";
import { servingStandIn } from "./server";

const { values } = parseArgs({ options: { port: { type: "string" } } });
servingStandIn().listen(Number(values.port), LOOPBACK);
