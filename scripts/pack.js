/** `npm run pack`: writes a tarball of the command and of each library, and the wheel, into dist/. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { BUNDLE, layOutBundle } from "./bundle.js";
import { LIBRARIES, manifestOf } from "./libraries.js";
import { shipReadme, shipReference } from "./manual.js";
import { setUp } from "./setup.js";
import { ROOT, run, succeeds } from "./shell.js";

const destination = join(ROOT, "dist");
const unpacked = mkdtempSync(join(tmpdir(), "lgeneral-bench-pack-"));
const declarations = join(unpacked, "declarations");
process.on("exit", () => rmSync(unpacked, { recursive: true }));
/** @type {import("node:child_process").SpawnSyncOptions} */
const quiet = { stdio: ["ignore", "ignore", "inherit"] };

/**
 * pnpm packs a library as it lies, where its README links to the rest of the repository. This
 * unpacks its tarball and adds the declarations and the manual, for npm to pack again.
 * @param {string} library
 * @returns {string} the folder
 */
function completed(library) {
  const tarball = `lgeneral-bench-${basename(library)}-${manifestOf(library).version}.tgz`;
  const folder = join(unpacked, basename(library));
  mkdirSync(folder, { recursive: true });
  run(["tar", "-xzf", join(unpacked, tarball), "--strip-components=1", "-C", folder]);
  const types = join(declarations, library, "src");
  if (existsSync(types)) cpSync(types, join(folder, "dist"), { recursive: true });
  shipReadme(library, folder);
  shipReference(folder);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  manifest.files.push("manual");
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return folder;
}

await setUp();
layOutBundle();
rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
const filters = LIBRARIES.map((path) => `--filter=./${path}`);
run(["pnpm", ...filters, "pack", "--pack-destination", unpacked], quiet);
run(["node", "scripts/api.js", declarations]);
const folders = [BUNDLE, ...LIBRARIES.map(completed)];
run(["npm", "pack", "--silent", "--pack-destination", destination, ...folders], {
  ...quiet,
  cwd: BUNDLE,
});
if (succeeds("python3", "import pip, sys; assert sys.version_info >= (3, 10)")) {
  const pip = ["python3", "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", destination];
  run([...pip, "."], { ...quiet, env: { ...process.env, LGENERAL_BUNDLE_READY: "1" } });
} else console.error("The Python wheel is left out, because it needs Python 3.10 and pip.");
for (const name of readdirSync(destination)) console.log(join("dist", name));
