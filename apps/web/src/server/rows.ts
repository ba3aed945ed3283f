/** Trims a game's status or result to what lists show, so that polling a thousand stays light. */

import type { GameStatus } from "@lgeneral-bench/runner/folder";
import { BUILT_IN } from "@lgeneral-bench/runner/internal/folder";
import { type GameResult, type PriceTable, standing } from "@lgeneral-bench/scorer";
import {
  costOfGame,
  countCleanTurns,
  countRefused,
  findProtocol,
  type GameMetrics,
  isScored,
  turnFigures,
} from "@lgeneral-bench/scorer/internal";
import type { GameRow } from "../contract.js";
import { dnfText, resultNote } from "./notes.js";

const MESSAGE_LENGTH = 240;

function conductOf(metrics: GameMetrics | null): GameRow["conduct"] {
  if (!metrics?.turns) return null;
  return {
    mean_seconds: turnFigures(metrics).seconds_per_turn,
    refused: countRefused(metrics),
    repeats: metrics.repeats,
    clean: countCleanTurns(metrics),
    turns: metrics.turns,
  };
}

function stepOf(protocol: string | null, level: number | null = null): GameRow["step"] {
  const unit = findProtocol(protocol)?.scale?.unit;
  return unit ? { unit, level } : null;
}

export function statusRow({
  model,
  entry,
  protocol,
  track,
  level,
  metrics,
  message,
  ...game
}: GameStatus): GameRow {
  return {
    ...game,
    name: entry.display_name ?? model,
    step: stepOf(protocol, level),
    message: message?.slice(0, MESSAGE_LENGTH) ?? null,
    fault: (game.fault ?? dnfText(game.status))?.slice(0, MESSAGE_LENGTH) ?? null,
    conduct: conductOf(metrics),
  };
}

export function resultRow(game: GameResult, prices?: PriceTable): GameRow {
  const { id, scenario, side, seed, points, status, outcome, entry, metrics, result } = game;
  const turn = result?.turn ?? metrics.turns;
  return {
    ...{ id, scenario, side, seed, points, status, outcome, turn },
    state: isScored(status) ? "scored" : "failed",
    name: entry.display_name ?? game.model,
    step: stepOf(game.protocol, game.level),
    server: entry.server ?? BUILT_IN,
    opponent: game.opponent.model,
    turns: turn,
    standing: result && standing(result.sides, side),
    trend: [],
    turn_seconds: null,
    spend: costOfGame(game, prices),
    message: null,
    fault: resultNote(game)?.text.slice(0, MESSAGE_LENGTH) ?? null,
    conduct: conductOf(metrics),
  };
}
