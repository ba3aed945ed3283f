/** `npm run pack`: writes a tarball of the command and of each library, and the wheel, into dist/. */
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { BUNDLE, layOutBundle } from "./bundle.js";
import { LIBRARIES, manifestOf } from "./libraries.js";
import { shipApiReference, shipReadme } from "./manual.js";
import { setUp } from "./setup.js";
import { ROOT, run, succeeds } from "./shell.js";

const destination = join(ROOT, "dist");
/** @type {import("node:child_process").SpawnSyncOptions} */
const quiet = { stdio: ["ignore", "ignore", "inherit"] };

/**
 * pnpm packs a library as it lies, where its README links to the rest of the repository.
 * @param {string} library
 * @returns {void}
 */
function addManual(library) {
  const name = `lgeneral-bench-${basename(library)}-${manifestOf(library).version}.tgz`;
  const unpacked = join(destination, "package");
  run(["tar", "-xzf", name], { cwd: destination });
  shipReadme(library, unpacked);
  shipApiReference(unpacked);
  run(["tar", "-czf", name, "package"], { cwd: destination });
  rmSync(unpacked, { recursive: true });
}

await setUp();
layOutBundle();
run(["turbo", "run", "declarations", "--output-logs=errors-only", "--concurrency=100%"]);
rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
const filters = LIBRARIES.map((path) => `--filter=./${path}`);
run(["pnpm", ...filters, "pack", "--pack-destination", destination], quiet);
run(["node", "scripts/api.js"]);
for (const library of LIBRARIES) addManual(library);
run(["npm", "pack", "--silent", "--pack-destination", destination], { ...quiet, cwd: BUNDLE });
if (succeeds("python3", "import pip, sys; assert sys.version_info >= (3, 10)")) {
  const pip = ["python3", "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", destination];
  run([...pip, "."], { ...quiet, env: { ...process.env, LGENERAL_BUNDLE_READY: "1" } });
} else console.error("The Python wheel is left out, because it needs Python 3.10 and pip.");
for (const name of readdirSync(destination)) console.log(join("dist", name));
