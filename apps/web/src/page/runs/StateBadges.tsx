/** The state of a run or a game, in a word. */

import { formatPoints } from "@lgeneral-bench/leaderboard/internal";
import type { ReactElement } from "react";
import type { GameRow, RunHead } from "../../contract.js";
import { Badge, type Tone } from "../ui/states.js";

const TONES: Record<string, Tone | undefined> = {
  running: "live",
  done: "good",
  win: "good",
  paused: "warn",
  stopped: "warn",
  failed: "bad",
  loss: "bad",
  dnf: "bad",
};

export function RunBadge({ state }: Pick<RunHead, "state">): ReactElement {
  return <Badge tone={TONES[state]}>{state}</Badge>;
}

export function GameBadge({
  game,
}: {
  game: Pick<GameRow, "state" | "outcome" | "points">;
}): ReactElement {
  const { state, outcome, points } = game;
  if (state !== "scored" || !outcome) return <Badge tone={TONES[state]}>{state}</Badge>;
  return (
    <Badge tone={TONES[outcome]}>
      {outcome === "dnf" ? "did not finish" : outcome}
      {points !== null && ` ${formatPoints(points)}`}
    </Badge>
  );
}
