/** `run`: turns flags or a suite file into a run, and plays it. */

import { writeFile } from "node:fs/promises";
import { usageError } from "@lgeneral-bench/core";
import { LOCAL_SERVER } from "@lgeneral-bench/models/internal";
import {
  exportSuite,
  formatSuite,
  type Host,
  LocalHost,
  type Suite,
  startRun,
  suiteFromFlags,
} from "@lgeneral-bench/runner";
import {
  findSuite,
  type GameFlags,
  type LocalOptions,
  type SuiteModel,
} from "@lgeneral-bench/runner/internal";
import type { RunSettings } from "@lgeneral-bench/runner/internal/folder";
import { REFERENCE_MODELS } from "@lgeneral-bench/scorer/internal";
import type { ModelOptions } from "../model-options.js";
import type { PlayingFlags } from "../usage.js";
import { endpointFromFlags, patienceFromFlags, settingsFromFlags } from "./model-flags.js";
import { playRuns } from "./play-runs.js";

export interface RunFlags extends PlayingFlags, GameFlags, ModelOptions {
  model?: string[];
  allModels?: string | true;
  agent?: string;
  command?: string;
  agentVersion?: string;
  loadContext?: number;
  loadProfile?: string;
  parallel?: number;
  sequential?: boolean;
  smoke?: boolean;
  shard?: { index: number; count: number };
  untilDecided?: boolean;
  maxGames?: number;
  outageMinutes?: number;
  exportSuite?: string;
}

const MAX_GAMES = 400;

function refuse(message: string): never {
  throw usageError("conflicting_flags", message);
}

function commandOf({
  agent,
  command: line,
  agentVersion: version,
  model = [],
  allModels,
}: RunFlags): LocalOptions["command"] {
  if (agent !== undefined && agent !== "pi" && agent !== "command") {
    const known = "There are pi and command; an MCP client plays through lgeneral-bench mcp.";
    throw usageError("unknown_agent", `There is no agent ${JSON.stringify(agent)}. ${known}`);
  }
  if ((line ?? version) === undefined && agent !== "command") return undefined;
  if (line === undefined && agent !== "command") refuse("--agent-version goes with --command.");
  if (agent === "pi" || !line?.trim()) refuse("--agent command and --command LINE go together.");
  if (model.length > 1 || allModels) refuse("With --agent command, one --model names the results.");
  return { line, version, model: model[0] };
}

async function offeredModels(
  { allModels, baseUrl, toolMode }: RunFlags,
  host: Host,
): Promise<SuiteModel[]> {
  if (allModels === undefined) return [];
  if (allModels === true && !baseUrl)
    refuse("--all-models needs a server: name one, or give --base-url.");
  const server = allModels === true ? LOCAL_SERVER : allModels;
  const offered = await host.listModels(server);
  if (offered.length === 0)
    throw usageError("no_models", `The server ${server} offers no chat model.`);
  return offered.map(({ id, tool_mode }) => ({
    model: `${server}/${id}`,
    enabled: true,
    ...(tool_mode && !toolMode && { tool_mode }),
  }));
}

async function suiteOf(
  base: Suite | undefined,
  flags: RunFlags,
  local: LocalOptions,
  host: Host,
): Promise<Suite> {
  const settings = { ...settingsFromFlags(flags), load_profile: flags.loadProfile };
  const named = [...(flags.model ?? []), ...(await offeredModels(flags, host))];
  const solver = flags.protocol?.toLowerCase() === "operations" ? ["bot/solver"] : [];
  const usual = base ? undefined : [...REFERENCE_MODELS, ...solver];
  const model = local.command ? [] : named.length > 0 ? named : usual;
  return suiteFromFlags({ ...flags, model, settings }, base);
}

function settingsOf(flags: RunFlags): RunSettings {
  const { parallel, shard, smoke, loadContext, untilDecided, maxGames } = flags;
  if (maxGames !== undefined && !untilDecided) refuse("--max-games goes with --until-decided.");
  return {
    ...{ parallel, shard, smoke, loadContext },
    patience: patienceFromFlags(flags),
    outageMinutes: flags.outageMinutes,
    untilDecided: untilDecided ? { maxGames: maxGames ?? MAX_GAMES } : undefined,
  };
}

/** All that `play` reads. */
const HUMAN_FLAGS: readonly string[] = [
  ...["dir", "json", "data", "verbose", "model", "opp", "scenario", "side", "seed"],
  ...["baseUrl", "keyEnv", "thinking", "toolMode", "contextLength", "sampling"],
  ...["retries", "retrySeconds", "silenceSeconds"],
];

async function playHuman(suiteName: string | undefined, flags: RunFlags): Promise<void> {
  const unread = Object.keys(flags).find((name) => !HUMAN_FLAGS.includes(name));
  const flag = unread?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (flag || suiteName !== undefined)
    refuse(
      `--opp human is one game outside any run, so it takes no ${flag ? `--${flag}` : "suite"}.`,
    );
  const [model, ...more] = flags.model ?? [];
  const scenarios = [flags.scenario ?? "Benchmark"].flat();
  if (!model || more.length > 0 || scenarios.length > 1 || flags.opp?.length !== 1) {
    refuse("--opp human is one game: give one --model, and at most one --scenario.");
  }
  const { play } = await import("./play.js");
  await play({ ...flags, model, scenario: scenarios[0] as string });
}

export async function run(suiteName: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.opp?.includes("human")) return playHuman(suiteName, flags);
  const { dir, data, baseUrl } = flags;
  const budget = flags.budget === "none" ? null : flags.budget;
  if (baseUrl && flags.queue)
    refuse("With --queue the workers have the servers: give --base-url to them.");
  const local = {
    data,
    command: commandOf(flags),
    endpoint: endpointFromFlags(flags),
  };
  const base = suiteName === undefined ? undefined : findSuite(dir, suiteName);
  const settings = settingsOf(flags);
  if (flags.exportSuite !== undefined) {
    const suite = await suiteOf(base, flags, local, new LocalHost(local));
    await writeFile(flags.exportSuite, formatSuite(await exportSuite(suite, local)));
    return console.error(`Wrote ${flags.exportSuite}.`);
  }
  await playRuns(flags, [
    async (driving) => {
      const suite = await suiteOf(base, flags, local, driving.host ?? new LocalHost(local));
      return startRun({ ...driving, ...local, ...settings, suite, budget });
    },
  ]);
}
