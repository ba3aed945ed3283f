/** Installs and builds whatever is missing or out of date. Once done, it only compares file times. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureCLibraries } from "./c-libraries.js";
import { fail, ROOT, run } from "./shell.js";

const SOURCES = ["engine", "scenarios", "packages", "apps", "tsconfig.base.json", "tsup.config.ts"];
const NOT_SOURCE = new Set(["node_modules", "dist", "build", "bin", "results", ".turbo"]);
const BUILT = ["apps/cli/dist/main.js", "apps/web/dist", "engine/bin"];

/**
 * The names, sizes and times of a file, or of every source file in a folder.
 * @param {string} path
 * @returns {string}
 */
function describe(path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return `${path} ${stats.size} ${stats.mtimeMs}\n`;
  const names = readdirSync(path).filter((name) => !NOT_SOURCE.has(name));
  return names.map((name) => describe(join(path, name))).join("");
}

/**
 * Does `work` unless it was already done for these inputs and its outputs are still there.
 * @param {string} name
 * @param {{ inputs: string[], outputs: string[] }} files
 * @param {() => void | Promise<void>} work
 * @returns {Promise<void>}
 */
async function step(name, { inputs, outputs }, work) {
  const stamp = join(ROOT, "node_modules", `.${name}-stamp`);
  const listing = inputs.map((path) => describe(join(ROOT, path))).join("");
  const digest = createHash("sha256").update(listing).digest("hex");
  const present = existsSync(stamp) && outputs.every((path) => existsSync(join(ROOT, path)));
  if (present && readFileSync(stamp, "utf8") === digest) return;
  await work();
  writeFileSync(stamp, digest);
}

/** @returns {Promise<void>} */
async function install() {
  await ensureCLibraries();
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  // npm installs a git dependency under --force, which would have pnpm fetch every platform's binaries.
  const flags = ["--frozen-lockfile", "--no-force", "--config.confirm-modules-purge=false"];
  run(["npx", "--yes", packageManager, "install", ...flags]);
}

/** @returns {void} */
function build() {
  console.error("Building the engine, the libraries and the command...");
  run(["turbo", "run", "build", "--output-logs=errors-only", "--concurrency=100%"]);
}

/** @returns {Promise<void>} */
export async function setUp() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Node 20.19 or later is needed, and this is ${process.version}.`);
  }
  await step("install", { inputs: ["pnpm-lock.yaml"], outputs: ["node_modules/.pnpm"] }, install);
  await step("build", { inputs: [...SOURCES, "pnpm-lock.yaml"], outputs: BUILT }, build);
}
