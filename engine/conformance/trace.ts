/** Reads traces of the original game, and hands them to the C replayer. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import { CodedError } from "@lgeneral-bench/core";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { execa } from "execa";

export const ENGINE = fileURLToPath(new URL("..", import.meta.url));
const BUILD = resolve(ENGINE, process.env.BUILD ?? "build");
const USUAL_TRACES = resolve(ENGINE, "../../shared/lgeneral/traces");
const TRACE_NAME = /\.jsonl(\.gz)?$/;

interface Header {
  scenario: string;
  settings: Record<"supply" | "weather" | "fog_of_war" | "deploy_turn" | "purchase", number>;
  sides: { control: "human" | "cpu" }[];
}

export interface Trace {
  name: string;
  folder: string;
  header: Header;
  text: string;
  /** Only a game under the rules for humans, with no undo, can match ours. */
  kind: "human" | "cpu" | "undo";
}

export interface Difference {
  /** In the trace, from 1. */
  line: number;
  what: string;
  expected: unknown;
  actual: unknown;
}

/** The folder that a command line names, or else the traces beside the repository. */
export function traceFolder(argument: string | undefined): string {
  if (argument === undefined) return USUAL_TRACES;
  return resolve(process.env.INIT_CWD ?? ".", argument);
}

/** The traces in a folder and below it, by their paths from it. */
export function listTraces(folder: string): string[] {
  const files = existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: "utf8" })
    : [];
  const names = files.filter((name) => TRACE_NAME.test(name));
  if (names.length === 0)
    throw new CodedError("missing_data", `there are no .jsonl.gz traces in ${folder}`);
  return names.sort();
}

export function readTrace(folder: string, file: string): Trace {
  const path = join(folder, file);
  const bytes = readFileSync(path);
  const text = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("utf8");
  const header: Header = JSON.parse(text.slice(0, text.indexOf("\n")));
  const byCpu = header.sides.some((side) => side.control === "cpu");
  const kind = byCpu ? "cpu" : /"a":\s*"undo"/.test(text) ? "undo" : "human";
  return { name: file.replace(TRACE_NAME, ""), folder: dirname(path), header, text, kind };
}

/**
 * `synthetic/X` is in `scenarios/`: beside the trace, one folder up, or else beside the usual
 * traces. Any other name, such as `kukgen/X`, is in LGeneral's game data.
 */
function findScenario({ header: { scenario: name }, folder }: Trace): string {
  if (!name.startsWith("synthetic/")) return name;
  const path = (home: string): string => join(home, "scenarios", basename(name));
  return [folder, dirname(folder), USUAL_TRACES].map(path).find(existsSync) ?? path(folder);
}

async function scenarioOf(trace: Trace): Promise<Scenario> {
  const scenario = await loadScenario(findScenario(trace));
  const { supply, weather, fog_of_war, deploy_turn, purchase } = trace.header.settings;
  const options = {
    supply: supply > 0,
    weather: weather > 0,
    fog: fog_of_war > 0,
    deployment_turn: deploy_turn > 0,
    purchase: purchase > 0,
  };
  return { ...scenario, options };
}

export async function buildReplayer(): Promise<void> {
  await execa("make", ["-s", "-j2", `BUILD=${process.env.BUILD ?? "build"}`, "replayer"], {
    cwd: ENGINE,
    stdio: "inherit",
  });
}

/** The replayer's report, which is either a `Report` or the first difference. */
export async function runReplayer<Report>(
  trace: Trace,
  ...args: string[]
): Promise<Report | { difference: Difference }> {
  const input = `${JSON.stringify(await scenarioOf(trace))}\n${trace.text.trimEnd()}\n`;
  const run = await execa(join(BUILD, "replayer"), args, { input, reject: false });
  if (run.stdout === "") throw new Error(run.message);
  return JSON.parse(run.stdout);
}

/** Of two long lists, only the parts from their first difference on. */
function excerpts(expected: unknown, actual: unknown): [string, string] {
  const whole: [string, string] = [JSON.stringify(expected), JSON.stringify(actual)];
  if (!Array.isArray(expected) || !Array.isArray(actual) || whole.join().length < 300) return whole;
  const differing = expected.findIndex((item, i) => !isDeepStrictEqual(item, actual[i]));
  const start = differing < 0 ? expected.length : differing;
  const excerpt = (list: unknown[]): string =>
    `from item ${start}: ${JSON.stringify(list.slice(start, start + 4))}`;
  return [excerpt(expected), excerpt(actual)];
}

export function formatDifference(
  trace: Trace,
  { line, what, expected, actual }: Difference,
): string {
  const record = trace.text.split("\n")[line - 1] ?? "";
  const [original, ours] = excerpts(expected, actual);
  return [
    `${trace.name}, line ${line}: a difference in ${what}`,
    `  record   ${record.slice(0, 400)}`,
    `  original ${original}`,
    `  ours     ${ours}`,
  ].join("\n");
}
