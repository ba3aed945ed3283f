/** The shape of a profile of skills, and its statistics. The runner judges the orders. */
import { sum } from "./collections.js";
import { betaQuantile } from "./distributions.js";
import { ALPHA, type Estimate, gapBetween } from "./interval.js";
import type { Row } from "./rows.js";

export const SKILL_TITLES = {
  map: "Reading the map",
  odds: "Using the odds",
  focus: "Concentrating fire",
  guns: "Protecting guns and aircraft",
  scouting: "Scouting and ambushes",
  supply: "Supply",
  purchases: "Purchases",
  pace: "Pace towards objectives",
} as const;

export type SkillName = keyof typeof SKILL_TITLES;

export interface MistakeCount {
  opportunities: number;
  mistakes: number;
}

export interface MistakeRate extends MistakeCount {
  /** Mistakes per opportunity, with its 95% interval. Null if there was no opportunity. */
  rate: Estimate | null;
}

/** One of the ways in which a skill can fail. */
export interface SkillCheck extends MistakeRate {
  check: string;
  description: string;
  /** The highest rate that is still taken for a style of play. */
  allowed: number;
}

export interface SkillExample {
  /** The id of the game's result. */
  game: string;
  turn: number;
  /** The place in the replay just before the mistake. */
  step: number;
  /** The end of a replay's address that opens it there, in the side's own view. */
  replay: string;
  text: string;
}

export interface Skill extends MistakeRate {
  skill: SkillName;
  title: string;
  /** Whether a check's whole interval lies above what it allows. */
  weak: boolean;
  /** The built-in players' rates, by model. */
  reference: Record<string, number | null>;
  checks: SkillCheck[];
  /** The worst first. */
  examples: SkillExample[];
}

/** One entry's games of one protocol. */
export interface SkillProfile {
  id: string;
  name: string;
  model: string;
  protocol: string | null;
  games: number;
  /** The worst first. */
  weaknesses: SkillName[];
  /** A sentence or two to quote. */
  summary: string;
  /** Where the built-in players' figures come from. Null if none would compare. */
  reference_protocol: string | null;
  skills: Skill[];
}

export interface SkillChange {
  skill: SkillName;
  title: string;
  a: MistakeRate;
  b: MistakeRate;
  /** A's rate less B's. Null unless both had opportunities. */
  change: Estimate | null;
}

/** A few games cannot show how alike one game's opportunities are, so this much is assumed... */
const USUAL_CORRELATION = 0.1;
/** ...with the weight of this many games. */
const ASSUMED_GAMES = 3;

/**
 * The correlation of opportunities within a game, by the method of moments: how far the games'
 * counts scatter beyond what independent opportunities would give.
 */
function correlationOf(games: readonly MistakeCount[], rate: number, total: number): number {
  const freedom = games.length - 1;
  const pairs = sum(games, ({ opportunities: n }) => (n - 1) * (1 - n / total));
  const scatter = sum(games, ({ opportunities: n, mistakes }) => (mistakes - n * rate) ** 2 / n);
  const seen = (scatter / (rate * (1 - rate)) - freedom) / pairs;
  const clamped = Number.isFinite(seen) ? Math.min(1, Math.max(0, seen)) : 0;
  // Where nearly all opportunities went one way, only the exceptions tell of it.
  const evidence = Math.min(freedom, total * rate, total * (1 - rate));
  return (clamped * evidence + USUAL_CORRELATION * ASSUMED_GAMES) / (evidence + ASSUMED_GAMES);
}

/** The Clopper-Pearson interval, on the number of independent opportunities that the games are worth. */
export function mistakeRate(byGame: readonly MistakeCount[]): MistakeRate {
  const games = byGame.filter(({ opportunities }) => opportunities > 0);
  const opportunities = sum(games, (game) => game.opportunities);
  const mistakes = sum(games, (game) => game.mistakes);
  if (opportunities === 0) return { opportunities, mistakes, rate: null };
  const mean = mistakes / opportunities;
  const usualSize = sum(games, (game) => game.opportunities ** 2) / opportunities;
  const worth = opportunities / (1 + (usualSize - 1) * correlationOf(games, mean, opportunities));
  const [bad, good] = [worth * mean, worth * (1 - mean)];
  const low = mistakes === 0 ? 0 : betaQuantile(ALPHA / 2, bad, good + 1);
  const high = mistakes === opportunities ? 1 : betaQuantile(1 - ALPHA / 2, bad + 1, good);
  return { opportunities, mistakes, rate: { mean, low, high } };
}

export function skillChanges(a: readonly Skill[], b: readonly Skill[]): SkillChange[] {
  const rateOf = ({ opportunities, mistakes, rate }: Skill): MistakeRate => ({
    opportunities,
    mistakes,
    rate,
  });
  return a.flatMap((ofA) => {
    const { skill, title } = ofA;
    const ofB = b.find((each) => each.skill === skill);
    if (!ofB) return [];
    const change = ofA.rate && ofB.rate && gapBetween(ofA.rate, ofB.rate);
    return [{ skill, title, a: rateOf(ofA), b: rateOf(ofB), change }];
  });
}

/** One row for each skill of each profile. */
export function skillRows(profiles: readonly SkillProfile[]): Row[] {
  return profiles.flatMap(({ name, model, protocol, games, weaknesses, skills }) =>
    skills.map(({ skill, opportunities, mistakes, rate, weak }) => ({
      ...{ name, model, protocol, games, skill, opportunities, mistakes },
      rate: rate?.mean ?? null,
      rate_low: rate?.low ?? null,
      rate_high: rate?.high ?? null,
      weak,
      weakest: weaknesses[0] === skill,
    })),
  );
}
