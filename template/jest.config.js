module.exports = { roots: ["<rootDir>/test"], transform: { "\\.ts$": "@swc/jest" } };
