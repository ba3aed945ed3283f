/**
 * Running programs from the set-up scripts. These scripts start before anything is installed, so
 * they are plain JavaScript on Node's own modules, with their types in JSDoc.
 */
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

// During `npm install --global`, the last two would send our own installs to the global folder.
const env = {
  ...process.env,
  PATH: join(ROOT, "node_modules", ".bin") + delimiter + process.env.PATH,
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  npm_config_global: undefined,
  npm_config_prefix: undefined,
};

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * Runs a program and exits if it fails. Its output goes to stderr unless `stdio` says otherwise,
 * so that the stdout of `npm start` is the command's alone.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run([program = "", ...args], options = {}) {
  const { status } = spawnSync(program, args, { cwd: ROOT, env, stdio: [0, 2, 2], ...options });
  if (status !== 0) fail(`\`${[program, ...args].join(" ")}\` failed.`);
}

/**
 * Whether a line of shell succeeds, given `input` on its stdin.
 * @param {string} line
 * @param {string} [input]
 * @returns {boolean}
 */
export function succeeds(line, input = "") {
  return spawnSync(line, { shell: true, env, input }).status === 0;
}
