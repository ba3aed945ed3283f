/** Checks a scored result against its game's record, which the engine has played again. */
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parseRecord, parseRecordHeader } from "@lgeneral-bench/client";
import type { ReplayReport } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { defaultPoints } from "@lgeneral-bench/scenarios/internal/points";
import { scenarioHash } from "@lgeneral-bench/scenarios/node";
import type { GameResult } from "@lgeneral-bench/scorer";
import { adjustedPoints, engineResultSchema, entryKey } from "@lgeneral-bench/scorer/internal";
import { botsName } from "../plan/game.js";
import type { Finding } from "./failure.js";
import { tableOf } from "./row-checks.js";

/** The last of the three idle turns of a DNF is never ended, so the record shows two. */
const IDLE_TURNS_SHOWN = 2;
/** Luck is stored to six places. */
const LUCK_ROUNDING = 1e-6;

export interface Evidence {
  /** The path of the record. */
  path: string;
  replay: Extract<ReplayReport, { ok: true }>;
  /** The result of the other model in the same game, if there is one. */
  partner?: GameResult;
}

function playersFinding(row: GameResult, { replay, partner }: Evidence): Finding {
  const { [row.side]: own, ...others } = replay.controls;
  const ownWanted = row.model.startsWith("bot/") ? row.model.slice("bot/".length) : "remote";
  const against = botsName(Object.values(others).map((control) => `bot/${control}`));
  const { model, entry } = row.opponent;
  if (
    own !== ownWanted ||
    against !== (entry ? "bot/remote" : model) ||
    model.includes("bot/remote")
  ) {
    const controls = JSON.stringify(replay.controls);
    return [
      "wrong_players",
      `Its record has the players ${controls}, not ${row.model} as ${row.side} against ${model}.`,
    ];
  }
  const met = !entry || (partner && entryKey(partner) === entryKey(row.opponent));
  return !met && ["missing", `Its opponent ${model} has no result for the same game.`];
}

/** A DNF is the other side's win, so it must show in the record. */
function showsDnf(row: GameResult, text: string): boolean {
  const { steps } = parseRecord(text);
  const last = steps.filter(({ side }) => side === row.side).slice(-IDLE_TURNS_SHOWN);
  const idle = last.filter(({ action }) => action.type === "end_turn");
  return idle.length === IDLE_TURNS_SHOWN && steps.at(-1)?.progress.to_move === row.side;
}

function endingFinding(row: GameResult, { replay, partner }: Evidence, text: string): Finding {
  const { result } = replay;
  if (result) {
    if (row.status !== "finished" || row.forfeit) {
      return [
        "wrong_status",
        `It claims ${row.forfeit ? "a forfeit" : row.status}, but its record is played to the end.`,
      ];
    }
    const told = `${result.label}, won by ${result.winner ?? "nobody"} in turn ${result.turn}`;
    const { outcomes, ...facts } = engineResultSchema.parse(result);
    const same = isDeepStrictEqual(
      row.result?.outcomes ? { ...facts, outcomes } : facts,
      row.result,
    );
    return !same && ["wrong_result", `Its result differs from that of its record: ${told}.`];
  }
  if (row.result) return ["wrong_result", "It has a result, but its record stops before the end."];
  if (row.outcome === "dnf") {
    return (
      !showsDnf(row, text) && [
        "wrong_status",
        `It claims ${row.status}, but its record does not end in idle turns.`,
      ]
    );
  }
  const forfeited = row.forfeit && partner?.outcome === "dnf";
  return (
    !forfeited && ["wrong_status", "It claims to be finished, but its record stops before the end."]
  );
}

function luckFinding(row: GameResult, { replay }: Evidence): Finding {
  const { points, side } = row;
  const adjusted = adjustedPoints(row);
  if (adjusted === null) return false;
  const luck = replay.luck?.[side] ?? 0;
  const follows = points !== null && Math.abs(points - luck - adjusted) < LUCK_ROUNDING;
  const message = `It claims ${adjusted} luck-adjusted points, but it has ${points} points and its record gives a luck of ${luck}.`;
  return !follows && ["wrong_points", message];
}

/** A record of the first release has no table, and neither has its result unless it was finished later. */
function tableFinding(row: GameResult, scenario: Scenario): Finding {
  if (!scenario.points && !row.points_table) return false;
  const same = isDeepStrictEqual(tableOf(row), scenario.points ?? defaultPoints(scenario));
  return !same && ["wrong_points", "Its points table is not that of its record's scenario."];
}

export function recordFindings(row: GameResult, evidence: Evidence): Finding[] {
  const { replay, path } = evidence;
  const text = readFileSync(path, "utf8");
  const scenario = parseRecordHeader(text.trimStart().split("\n", 1)[0] ?? "", path)
    .scenario as unknown as Scenario;
  const sameScenario =
    scenarioHash(scenario) === row.versions.scenario &&
    scenario.name === row.scenario &&
    (scenario.turn_limit ?? null) === row.limits.turns;
  return [
    !sameScenario && ["wrong_scenario", "Its record is of another scenario, or of an altered one."],
    replay.seed !== row.seed && [
      "wrong_seed",
      `It claims seed ${row.seed}, but its record has ${replay.seed}.`,
    ],
    replay.rules_version !== row.versions.rules && [
      "wrong_version",
      `Its record has rules version ${replay.rules_version}.`,
    ],
    playersFinding(row, evidence),
    endingFinding(row, evidence, text),
    tableFinding(row, scenario),
    luckFinding(row, evidence),
  ];
}
