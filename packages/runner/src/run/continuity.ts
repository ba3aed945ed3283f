/** Keeps a run the same run from one command to the next, so that nothing is paid for twice unasked. */
import { existsSync } from "node:fs";
import { CodedError, tryParse } from "@lgeneral-bench/core";
import type { Entry } from "@lgeneral-bench/scorer";
import { describeSettings, settingsKey } from "@lgeneral-bench/scorer/internal";
import { idsIn, readText } from "../folder/files.js";
import { Holds } from "../folder/holds.js";
import { gamePaths, runPaths } from "../folder/paths.js";
import type { ResultIndex } from "../folder/read.js";
import type { RunPlan, RunSettings } from "../folder/run-files.js";
import { readRunPlan } from "../folder/status.js";
import { shortHash } from "../hash.js";
import type { PlannedGame } from "../plan/game.js";
import type { Planner } from "../plan/planner.js";
import type { PlannedPlayer } from "../plan/player.js";
import type { ModelChoice } from "../play/host.js";
import type { Suite } from "../suite/schema.js";

/** A suite's name is part of it, so a copy under another name is a run of its own. */
export function runId(dir: string, suite: Suite, settings: RunSettings, planner: Planner): string {
  const { shard, smoke, untilDecided } = settings;
  const entries = planner.players
    .filter((each) => !planner.escorts.includes(each))
    .map(({ model, entry }) => settingsKey(model, entry));
  const what = [
    suite.scenarios,
    entries,
    planner.entered.length,
    shard,
    smoke,
    Boolean(untilDecided),
  ];
  const nameless = `run-${shortHash(what, 8)}`;
  // Format 1 has named suites under that id too.
  if (!suite.name || Object(readRunPlan(dir, nameless)?.suite).name === suite.name) return nameless;
  return `run-${shortHash([...what, suite.name], 8)}`;
}

function hasBegun(dir: string, id: string, results: ResultIndex): boolean {
  return results.byId.has(id) || existsSync(gamePaths(dir, id).folder);
}

function settingsOf(entry: Entry): string {
  return describeSettings(entry).join(", ");
}

/** Gives each model that has begun a game the settings that it began with, and says where they differ. */
export function keepEntries(
  dir: string,
  plan: RunPlan,
  players: readonly PlannedPlayer[],
  results: ResultIndex,
): string[] {
  return players.flatMap((player, index) => {
    const { model, entry, spec } = player;
    const kept = plan.players[index]?.model === model ? plan.players[index].entry : entry;
    // Format 1 has commands with no hash, so nothing tells whether one has changed.
    if (spec.kind === "own" && !kept.agent_hash && !entry.agent_version) player.entry = kept;
    if (spec.kind !== "model" || settingsKey(model, kept) === settingsKey(model, entry)) return [];
    const own = plan.games.filter((game) =>
      [game.player, Object(game.opponent).player].includes(index),
    );
    if (!own.some(({ id }) => hasBegun(dir, id, results))) return [];
    const { display_name: _, ...played } = kept;
    const choice = {
      ...spec.choice,
      tool_mode: kept.tool_mode,
      context_length: kept.context_length ?? undefined,
      sampling: kept.sampling,
      exact: true,
    } as ModelChoice;
    Object.assign(player, { entry: kept, spec: { ...spec, choice, entry: played } });
    return `The settings of ${model} have changed. This run goes on with those that it began with (${settingsOf(kept)}); to play under the new ones, cancel it and start again.`;
  });
}

/** A new prompt, scenario or agent makes other games, and resuming would play them all from the start. */
export function requireSameGames(
  dir: string,
  plan: RunPlan,
  games: readonly PlannedGame[],
  results: ResultIndex,
): void {
  const [old, now] = [plan.games, games].map((each) => new Set(each.map(({ id }) => id)));
  const lost = plan.games.filter(({ id }) => !now?.has(id) && hasBegun(dir, id, results));
  if (lost.length === 0 || games.every(({ id }) => old?.has(id))) return;
  const message = `Run ${plan.id} cannot go on as it began: its agent, its scenarios or this program's prompt or rules have changed, so ${lost.length} of its games would be played and paid for again. Put back what has changed, or start it afresh as a new run.`;
  throw new CodedError("run_changed", message);
}

/** The same suite under other settings is other games. Where it is half played, the user must choose. */
export function requireNoEarlierRun(
  dir: string,
  { id, suite, settings }: Pick<RunPlan, "id" | "suite" | "settings">,
  results: ResultIndex,
): void {
  if (existsSync(runPaths(dir, id).plan)) return;
  const shapeOf = ({ shard, smoke, untilDecided, loadContext }: RunSettings): string =>
    shortHash([shard, smoke, Boolean(untilDecided), loadContext], 8);
  const suiteHash = shortHash([suite], 16);
  for (const other of idsIn(dir, "runs")) {
    // A large plan takes long to check, and few are of this suite.
    const text = readText(runPaths(dir, other).plan);
    if (shortHash([Object(tryParse(text ?? "")).suite], 16) !== suiteHash) continue;
    const plan = readRunPlan(dir, other) as RunPlan;
    const hasOwnAgent = plan.needs.some((need) => need === "command" || need === "agents");
    const scored = plan.games.filter((game) => results.isScored(game.id)).length;
    const holds = new Holds(dir, other);
    holds.refresh();
    const isOpen = scored > 0 && scored < plan.games.length && holds.run !== "cancelled";
    if (!isOpen || hasOwnAgent || shapeOf(plan.settings) !== shapeOf(settings)) continue;
    const message = `A model's settings have changed since ${other} scored ${scored} of these ${plan.games.length} games. Resume ${other} to go on with the settings that it began with. To play every game under the new ones, cancel it and start again.`;
    throw new CodedError("settings_changed", message);
  }
}
