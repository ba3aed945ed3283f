/** Makes sure that the engine's C libraries are installed. */
import { createInterface } from "node:readline/promises";
import { fail, run, succeeds } from "./shell.js";

const HEADERS = "#include <event2/http.h>\n#include <jansson.h>\n";
const APT = "apt-get update && apt-get install -y libevent-dev libjansson-dev";

/** @returns {boolean} */
function headersFound() {
  const fromPkgConfig = "$(pkg-config --cflags libevent jansson)";
  const fromHomebrew = '-I"$(brew --prefix)/include"';
  return succeeds(`\${CC:-cc} ${fromPkgConfig} ${fromHomebrew} -fsyntax-only -x c -`, HEADERS);
}

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
async function confirm(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** @returns {Promise<void>} */
async function installWithApt() {
  if (process.getuid?.() === 0) return run(["sh", "-c", APT]);
  const command = `sudo sh -c '${APT}'`;
  if (await confirm(`The engine needs libevent and Jansson. Run ${command}?`)) {
    return run(["sudo", "sh", "-c", APT]);
  }
  fail(`The engine needs libevent and Jansson. Install them, then try again:\n\n  ${command}\n`);
}

/** @returns {Promise<void>} */
export async function ensureCLibraries() {
  if (process.platform === "win32") fail("On Windows, run this in WSL2: see docs/install.md.");
  for (const tool of ["make", process.env.CC ?? "cc"]) {
    if (!succeeds(`${tool} --version`))
      fail(`Building the engine needs \`${tool}\`, which was not found.`);
  }
  if (headersFound()) return;
  if (succeeds("command -v apt-get")) await installWithApt();
  else if (succeeds("command -v brew")) run(["brew", "install", "libevent", "jansson"]);
  else fail("Install the development packages of libevent 2.1 and Jansson 2.14, then try again.");
}
