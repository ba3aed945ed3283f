/** Suites as files: reading them from anywhere, and keeping them in a results folder's suites/. */

import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { usageError } from "@lgeneral-bench/core";
import { parseJsonFile } from "@lgeneral-bench/scenarios";
import { unknownName } from "@lgeneral-bench/scenarios/internal";
import writeFileAtomic from "write-file-atomic";
import { namesIn } from "../folder/files.js";
import { folderPaths } from "../folder/paths.js";
import { type Suite, type SuiteInput, suiteSchema } from "./schema.js";
import { pinBriefings } from "./variants.js";

const MAX_BYTES = 32 << 20;

/** Reads the text of a suite file. A fault is named with its line and column. */
export function parseSuite(text: string, fileName = "the suite"): Suite {
  return parseJsonFile(text, suiteSchema, fileName);
}

/** Checks a suite that is not from a file, and fills in its defaults. */
export function checkSuite(suite: unknown): Suite {
  return parseSuite(JSON.stringify(suite, null, 2));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Reads a suite file. Its scenario files and briefings are looked for beside it, and it is named after it. */
export function readSuite(path: string): Suite {
  if (statSync(path).size > MAX_BYTES) {
    throw usageError("invalid_file", `${path} is larger than a suite may be, ${MAX_BYTES} bytes.`);
  }
  const suite = parseSuite(readFileSync(path, "utf8"), path);
  const scenarios = suite.scenarios.map((item) => {
    if (typeof item.scenario !== "string" || !/^\.|\.json$|[\\/]/i.test(item.scenario)) return item;
    const beside = resolve(dirname(path), item.scenario.replaceAll("\\", "/"));
    return isFile(beside) || item.scenario.startsWith(".") ? { ...item, scenario: beside } : item;
  });
  return pinBriefings(
    { name: basename(path, ".json"), ...suite, scenarios },
    resolve(dirname(path)),
  );
}

function suitePath(dir: string, name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,99}$/u.test(name))
    return join(folderPaths(dir).suites, `${name}.json`);
  const message = `${JSON.stringify(name)} cannot name a suite. Use up to 100 letters, digits, spaces, dots and dashes.`;
  throw usageError("bad_suite_name", message);
}

/** The names of the suites that are kept in a results folder. */
export function listSuites(dir: string): string[] {
  const files = namesIn(folderPaths(dir).suites).filter((name) => name.endsWith(".json"));
  return files.map((name) => basename(name, ".json")).sort();
}

export function loadSuite(dir: string, name: string): Suite {
  const path = suitePath(dir, name);
  if (existsSync(path)) return readSuite(path);
  throw unknownName("suite", name, listSuites(dir));
}

/** A suite by the path of its file, or by the name that it is kept under. */
export function findSuite(dir: string, pathOrName: string): Suite {
  if (isFile(pathOrName)) return readSuite(pathOrName);
  if (listSuites(dir).includes(pathOrName)) return loadSuite(dir, pathOrName);
  throw unknownName("suite file or saved suite", pathOrName, listSuites(dir));
}

export function formatSuite(suite: SuiteInput): string {
  return `${JSON.stringify(checkSuite(suite), null, 2)}\n`;
}

export function saveSuite(dir: string, name: string, suite: SuiteInput): void {
  const [path, text] = [suitePath(dir, name), formatSuite(suite)];
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, text);
}

export function deleteSuite(dir: string, name: string): void {
  rmSync(suitePath(dir, name), { force: true });
}
