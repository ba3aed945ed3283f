/** Bundles the command with every library, split so that each command loads only what it uses. */
import { defineConfig } from "tsup";

export default defineConfig({
  entry: { main: "src/main.ts", bridge: "src/bridge/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  splitting: true,
  removeNodeProtocol: false,
  shims: true,
  // React renders the site in half the time without its development checks.
  env: { NODE_ENV: "production" },
  minifySyntax: true,
  // One comment outside Latin-1 would make V8 hold its whole file at two bytes a character.
  minifyWhitespace: true,
  // Lists what went into the bundle, for its licence notices.
  metafile: true,
  noExternal: [/./],
  // Bundled CommonJS modules read `__filename`, which `shims` gives, and call `require`.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  esbuildPlugins: [
    {
      // Half of zod is its messages in other languages, which every command would have to parse.
      name: "zod-in-english",
      setup(build) {
        build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
          contents: 'export { default as en } from "./en.js";',
        }));
      },
    },
  ],
  esbuildOptions(options) {
    options.legalComments = "none";
    options.conditions = ["@lgeneral-bench/source"];
  },
});
