/**
 * The build shared by all libraries: one ESM file for each entry in `exports`. Declarations take
 * most of the time and only a tarball needs them, so they are a task of their own, `--dts-only`.
 */
import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Exports = Record<string, string | Record<string, string>>;

const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as { exports: Exports };
const entry = Object.values(exports).flatMap((target) =>
  typeof target === "string" ? [] : (target["@lgeneral-bench/source"] ?? []),
);

export default defineConfig(({ dts }) => ({
  entry,
  format: "esm",
  target: "es2023",
  clean: true,
  removeNodeProtocol: false,
  // Without the source condition, a dependency's built declarations are read instead of its source.
  dts: dts && { only: true, compilerOptions: { customConditions: [] } },
}));
