/** How a tool's code is checked. No DOM and no Node: the server's declarations have all that the platform provides. */
export const COMPILER_OPTIONS = {
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  moduleDetection: "force",
  allowImportingTsExtensions: true,
  lib: ["esnext"],
  types: [],
  strict: false,
  noEmit: true,
};
