/** The build shared by all libraries: one ESM file for each entry in `exports`. */
import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Exports = Record<string, string | Record<string, string>>;

const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as { exports: Exports };
const entry = Object.values(exports).flatMap((target) =>
  typeof target === "string" ? [] : (target["@lgeneral-bench/source"] ?? []),
);

export default defineConfig({
  entry,
  format: "esm",
  target: "es2023",
  clean: true,
  removeNodeProtocol: false,
});
