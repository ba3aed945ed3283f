/** `npm run pack`: writes a tarball of the command and of each library, and the wheel, into dist/. */
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE, layOutBundle } from "./bundle.js";
import { setUp } from "./setup.js";
import { ROOT, run, succeeds } from "./shell.js";

const destination = join(ROOT, "dist");
const libraries = ["./engine", "./scenarios", "./packages/*", "./apps/web"];
/** @type {import("node:child_process").SpawnSyncOptions} */
const quiet = { stdio: ["ignore", "ignore", "inherit"] };

await setUp();
layOutBundle();
run(["turbo", "run", "declarations", "--output-logs=errors-only", "--concurrency=100%"]);
rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
const filters = libraries.map((path) => `--filter=${path}`);
run(["pnpm", ...filters, "pack", "--pack-destination", destination], quiet);
run(["npm", "pack", "--silent", "--pack-destination", destination], { ...quiet, cwd: BUNDLE });
if (succeeds("python3", "import pip, sys; assert sys.version_info >= (3, 10)")) {
  const pip = ["python3", "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", destination];
  run([...pip, "."], { ...quiet, env: { ...process.env, LGENERAL_BUNDLE_READY: "1" } });
} else console.error("The Python wheel is left out, because it needs Python 3.10 and pip.");
for (const name of readdirSync(destination)) console.log(join("dist", name));
