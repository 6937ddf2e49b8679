const project = (displayName) => ({
  displayName,
  testMatch: [`<rootDir>/test/${displayName}/**/*.test.ts`],
  roots: ["<rootDir>/test"],
  transform: { "\\.ts$": "@swc/jest" },
});

module.exports = { projects: ["unit", "deploy", "full"].map(project) };
