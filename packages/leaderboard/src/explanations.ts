/** What a first reader needs to be told: what a protocol measures, and who the reference players are. */
import type { BoardDivision } from "@lgeneral-bench/scorer/internal";

const SCALES = {
  level:
    "This asks how strong a player is. It fights generated battles from both sides, against an opponent and odds that follow its results. Its rating is the level at which it breaks even, so there is no ceiling.",
  size: "This asks how far a player can plan. Each operation is a small military problem that only a plan solves, and larger ones need longer plans. Its score is the size that it solves half the time.",
} as const;

const LADDER =
  "Each entry plays three arenas from both sides, and Poland 1939 in attack and in defence. A game earns 0 to 1 points, and Overall is their weighted mean, pulled towards 0.5 where there are few games.";

/** Empty where no table applies. */
export function explainDivision({ scale, tables, opponent_is_model }: BoardDivision): string {
  if (tables.length === 0 || opponent_is_model) return "";
  return scale ? SCALES[scale.unit] : LADDER;
}

const REFERENCE_PLAYERS: Readonly<Record<string, string>> = {
  "dummy/dummy": "does nothing but end its turn",
  "bot/random": "gives legal orders at random",
  "bot/cpu": "is the original game's computer player, without its cheats",
  "bot/search": "tries out its orders one turn ahead",
  "bot/master": "is the strongest built-in player, and learned by playing itself",
  "bot/solver": "works out a winning plan for an operation exactly",
};

/** What each of these reference players does, weakest first. */
export function explainReferences(models: readonly string[]): [model: string, does: string][] {
  return Object.entries(REFERENCE_PLAYERS).filter(([model]) => models.includes(model));
}
