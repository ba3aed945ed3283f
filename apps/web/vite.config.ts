/** Builds the page. Nothing is inlined, since the content security policy allows only files. */
import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  root: "src/page",
  resolve: { conditions: ["@lgeneral-bench/source", ...defaultClientConditions] },
  build: {
    outDir: "../../dist/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
