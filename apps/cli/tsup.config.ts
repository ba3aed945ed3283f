/** Bundles the command with every library, split so that each command loads only what it uses. */
import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/main.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  splitting: true,
  removeNodeProtocol: false,
  noExternal: [/./],
  // Bundled CommonJS modules call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    options.conditions = ["@lgeneral-bench/source"];
  },
});
