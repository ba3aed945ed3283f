/** Python environments for the benchmarks, each made once and then kept. */
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const CACHE = fileURLToPath(new URL("../../node_modules/.cache", import.meta.url));

/** A Python with what `pip install` makes of `packages`. LGENERAL_BENCH_PYTHON names one that has them. */
export async function pythonWith(name: string, packages: readonly string[]): Promise<string> {
  if (process.env.LGENERAL_BENCH_PYTHON) return process.env.LGENERAL_BENCH_PYTHON;
  const folder = join(CACHE, name);
  const [python, done] = [join(folder, "bin", "python"), join(folder, "installed")];
  if (!existsSync(done)) {
    await execa("python3", ["-m", "venv", folder]);
    // The checkout is built already, so installing our own package need not build it.
    const env = { LGENERAL_BUNDLE_READY: "1" };
    await execa(python, ["-m", "pip", "install", ...packages], { env });
    await writeFile(done, "");
  }
  return python;
}
