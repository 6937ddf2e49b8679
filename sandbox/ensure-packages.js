// Runs before `npm start` and `npm test`, when a fresh clone has no tsx yet: hence plain JavaScript.
const { execFileSync } = require("node:child_process");
const { existsSync } = require("node:fs");

// npm writes this file last, so an interrupted install is done again.
if (!existsSync("node_modules/.package-lock.json")) {
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { stdio: "inherit" });
}
