/** Starts and resumes runs. Whatever is wrong with one is found here, before anything is written or paid. */

import { CodedError, usageError } from "@lgeneral-bench/core";
import { findEngine } from "@lgeneral-bench/launcher";
import { pricesPath } from "@lgeneral-bench/models/paths";
import { restrictionAt } from "@lgeneral-bench/models/servers";
import { unknownName } from "@lgeneral-bench/scenarios/internal";
import { checkBudget } from "../folder/control.js";
import { idsIn } from "../folder/files.js";
import { Holds } from "../folder/holds.js";
import { ResultIndex } from "../folder/read.js";
import { type RunPlan, type RunSettings, runSettingsSchema } from "../folder/run-files.js";
import { readRunPlan } from "../folder/status.js";
import { Grounds } from "../plan/ground.js";
import { ownAgents } from "../plan/own-agents.js";
import { Planner } from "../plan/planner.js";
import { fullName, type PlannedPlayer } from "../plan/player.js";
import { requireLocalModel } from "../play/base-url.js";
import type { Host } from "../play/host.js";
import { LocalHost } from "../play/local-host.js";
import { pinScenarios } from "../suite/export.js";
import { checkSuite } from "../suite/files.js";
import type { Suite } from "../suite/schema.js";
import { pinBriefings } from "../suite/variants.js";
import { keepEntries, requireNoEarlierRun, requireSameGames, runId } from "./continuity.js";
import { drive, type ReadyRun } from "./drive.js";
import { readLocalOptions } from "./local-options.js";
import { recallToolModes } from "./tool-modes.js";
import type { DriveOptions, ResumeOptions, Run, RunOptions, RunSummary } from "./types.js";
import { Duel } from "./until-decided.js";

/** Resolves once the run is planned and under way. The same options always mean the same run. */
export async function startRun(options: RunOptions): Promise<Run> {
  const { budget } = options;
  checkBudget(budget);
  const ready = await prepareRun(
    pinBriefings(checkSuite(options.suite)),
    checkSettings(options),
    options,
    {
      budget,
    },
  );
  return drive({ ...ready, start: { budget } }, options);
}

/** Plays what a suite still owes in a folder. */
export async function runSuite(options: RunOptions): Promise<RunSummary> {
  return (await startRun(options)).done;
}

const NEEDS: Record<RunPlan["needs"][number], string> = {
  endpoint: "the address of its server",
  command: "its agent's command",
  agents: "the agents of the program that started it",
  queue: "the address of its queue",
};

/** Goes on with a run that is on file. Pauses and skips still hold: `control` lifts them. */
export async function resumeRun(given: ResumeOptions): Promise<Run> {
  const { dir, run } = given;
  const plan = readRunPlan(dir, run);
  if (!plan) throw unknownName("run", run, idsIn(dir, "runs"));
  const kept = readLocalOptions(dir, run);
  const options = {
    ...given,
    endpoint: given.endpoint ?? kept.endpoint,
    command: given.command ?? kept.command,
    data: given.data ?? kept.data,
    origin: kept.origin,
  };
  const lacking = plan.needs.find((need) => !needsOf(options).includes(need));
  if (lacking) {
    const message = `Run ${run} needs ${NEEDS[lacking]}. That is not kept in a results folder. Running the command that started it goes on with it too.`;
    throw new CodedError("cannot_resume", message);
  }
  return drive(await prepareRun(checkSuite(plan.suite), plan.settings, options, { plan }), options);
}

function checkSettings(options: RunOptions): RunSettings {
  const { data, error } = runSettingsSchema.safeParse(options);
  const issue = error?.issues[0];
  if (!data) throw usageError("bad_option", `${issue?.path.join(".")}: ${issue?.message}.`);
  if (data.shard && data.shard.index > data.shard.count) {
    throw usageError(
      "bad_option",
      `There is no shard ${data.shard.index} of ${data.shard.count}: they count from 1.`,
    );
  }
  return data;
}

function needsOf({ endpoint, command, agents, host }: DriveOptions): RunPlan["needs"] {
  const has = { endpoint, command, agents: agents?.length, queue: host };
  return (Object.keys(has) as RunPlan["needs"]).filter((need) => has[need]);
}

async function prepareRun(
  given: Suite,
  settings: RunSettings,
  options: DriveOptions,
  { budget, plan }: { budget?: number | null; plan?: RunPlan },
): Promise<ReadyRun> {
  if (options.endpoint) requireLocalModel(modelNames(given));
  const host = options.host ?? new LocalHost(options);
  const grounds = new Grounds(options.data);
  const suite = await pinScenarios(given, grounds);
  const results = new ResultIndex(options.dir).refresh();
  const planner = await Planner.open({
    dir: options.dir,
    suite: given,
    settings,
    agents: await ownAgents(options),
    host,
    grounds,
    results,
  });
  const { players, entered } = planner;
  checkLoadContext(players, settings);
  const duel = settings.untilDecided && new Duel(suite, entered, settings);
  const { dir } = options;
  const id = plan?.id ?? runId(dir, suite, settings, planner);
  if (!plan) requireNoEarlierRun(dir, { id, suite, settings }, results);
  recallToolModes(dir, players);
  const warnings = plan ? keepEntries(dir, plan, players, results) : [];
  const games = await planner.games();
  if (plan) requireSameGames(dir, plan, games, results);
  const owedSeats = games
    .flatMap(({ sides }) => sides)
    .filter((own) => duel || !results.isScored(own.id));
  const owing = [...new Set(owedSeats.map(({ player }) => player))];
  const holds = new Holds(options.dir, id);
  holds.refresh();
  if ((budget === undefined ? holds.budget : budget) !== null) requirePrices(owing);
  if (owing.length > 0 && !options.host) findEngine();
  await Promise.all(owing.map((player) => confirmModel(player, host, options)));
  const started_at = plan?.started_at ?? new Date().toISOString();
  const name = suite.name ?? runName(suite, entered);
  return {
    id,
    heading: { name, suite, needs: needsOf(options), started_at },
    warnings,
    suite,
    settings,
    host,
    planner,
    games,
    results,
    duel,
  };
}

function modelNames({ models, scenarios }: Suite): string[] {
  return [
    ...models.filter(({ enabled }) => enabled),
    ...scenarios.flatMap(({ opponent }) => opponent ?? []),
  ].map((model) => (typeof model === "string" ? model : fullName(model)));
}

/** A flag that reaches no model would be ignored in silence. */
function checkLoadContext(players: readonly PlannedPlayer[], settings: RunSettings): void {
  if (settings.loadContext && !players.some(({ server }) => server.loads_models)) {
    throw usageError(
      "conflicting_flags",
      "--load-context is for LM Studio, and none of these models is on it. Other servers set their context length as they start.",
    );
  }
}

function requirePrices(players: readonly PlannedPlayer[]): void {
  const unknown = [...new Set(players.filter(({ price }) => !price).map(({ model }) => model))];
  if (unknown.length === 0) return;
  const message = `A budget needs every price, and that of ${unknown.join(", ")} is unknown. Put it in ${pricesPath()}, or set the budget to none.`;
  throw usageError("unknown_price", message);
}

/** Only a wrong name stops the whole run. A server's own trouble shows in its check, and stops that server. */
async function confirmModel(
  { spec, server }: PlannedPlayer,
  host: Host,
  { now = Date.now }: DriveOptions,
): Promise<void> {
  const hours = server.restricted_hours;
  if (spec.kind !== "model" || (hours && restrictionAt(hours, now()).restricted)) return;
  await host.confirm(spec.choice).catch((error) => {
    if (error?.usage) throw error;
  });
}

function runName(
  { scenarios: [first, ...more] }: Suite,
  entered: readonly PlannedPlayer[],
): string {
  const names = [...new Set(entered.map(({ model }) => model))];
  const who = names.length > 3 ? `${names.length} models` : names.join(", ");
  const scenario =
    typeof first?.scenario === "object" ? String(first.scenario.name) : first?.scenario;
  const what = first?.protocol
    ? `${first.protocol}${first.full ? " (full)" : ""}`
    : (scenario ?? "a fresh arena");
  const opponent = typeof first?.opponent === "object" ? fullName(first.opponent) : first?.opponent;
  return `${who}${opponent ? ` against ${opponent}` : ""} on ${what}${more.length > 0 ? " and more" : ""}`;
}
