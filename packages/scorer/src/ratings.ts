/** Head-to-head ratings from games between models, anchored on `bot/cpu`. */
import { fitStrengths, type Pairing } from "./bradley-terry.js";
import { type Group, groupsOf, sum } from "./collections.js";
import { countedResults, entriesOf } from "./division.js";
import { type NamedEntry, nameEntries } from "./named-entry.js";
import {
  entryKey,
  type GameResult,
  isReferenceModel,
  isScored,
  opponentOf,
  plainEntry,
} from "./result.js";

const ANCHOR = "bot/cpu";
const ANCHOR_RATING = 1000;
/** The Elo scale: 400 more is ten times the odds. */
const POINTS_PER_LOG_ODDS = 400 / Math.LN10;

export interface Rating extends NamedEntry {
  rating: number;
  /** The 95% interval of the gap to the anchor; null for the anchor itself. */
  low: number | null;
  high: number | null;
  games: number;
}

export interface HeadToHead {
  /** The names of the two entries. Wins and losses are the first's. */
  a: string;
  b: string;
  wins: number;
  draws: number;
  losses: number;
}

/** Players that are linked by games under the same protocol, rules, prompt and limits. */
export interface RatingPool {
  protocol: string | null;
  rules: number;
  prompt: string | null;
  /** The name of the entry whose rating is fixed: `bot/cpu`, if any of them has played it. */
  anchor: string;
  ratings: Rating[];
  records: HeadToHead[];
}

/** A game from the side of the player whose key sorts first, so that both lines of it are alike. */
interface OneGame {
  first: string;
  second: string;
  /** The scenario and the seed: the two games on it are one sample. */
  ground: string;
  /** Which of the two sides `first` plays. */
  holds: boolean;
  score: number;
}

function toOneGame(result: GameResult, side: string): OneGame {
  const [own, other] = [entryKey(result), entryKey(opponentOf(result))];
  const score = { win: 1, draw: 0.5, loss: 0, dnf: 0 }[result.outcome ?? "draw"];
  const ground = `${result.scenario}\n${result.seed}`;
  const holds = result.side === side;
  return own < other
    ? { first: own, second: other, ground, holds, score }
    : { first: other, second: own, ground, holds: !holds, score: 1 - score };
}

/** For each two players, the seeds that they have played from both sides. */
function pairUp(results: readonly GameResult[]): Group<[OneGame, OneGame]>[] {
  const played = groupsOf(results, ({ scenario }) => scenario)
    .flatMap((games) => games.map((game) => toOneGame(game, games[0].side)))
    .filter(({ first, second }) => first !== second);
  const samples = groupsOf(played, (d) => `${d.first}\n${d.second}\n${d.ground}`).flatMap(
    (games) => {
      const [one, other] = [true, false].map((holds) => games.findLast((d) => d.holds === holds));
      return one && other ? [[one, other] as [OneGame, OneGame]] : [];
    },
  );
  return groupsOf(samples, ([{ first, second }]) => `${first}\n${second}`);
}

type Meeting = Group<[OneGame, OneGame]>;

function linkedMeetings(meetings: readonly Meeting[]): Meeting[][] {
  const parents = new Map<string, string>();
  const root = (key: string): string => {
    const parent = parents.get(key);
    return parent === undefined ? key : root(parent);
  };
  for (const [[{ first, second }]] of meetings) {
    if (root(first) !== root(second)) parents.set(root(first), root(second));
  }
  return groupsOf(meetings, ([[{ first }]]) => root(first));
}

function ratePool(
  meetings: readonly Meeting[],
  entryFor: (key: string) => NamedEntry,
): Pick<RatingPool, "anchor" | "ratings" | "records"> {
  const players = [...new Set(meetings.flatMap(([[{ first, second }]]) => [first, second]))];
  const keys = players.sort((a, b) => Number(b === ANCHOR) - Number(a === ANCHOR));
  const pairings = meetings.map(
    (meeting): Pairing => ({
      a: keys.indexOf(meeting[0][0].first),
      b: keys.indexOf(meeting[0][0].second),
      scores: meeting.map(([one, other]) => (one.score + other.score) / 2),
    }),
  );
  const toRating = (logOdds: number): number => ANCHOR_RATING + POINTS_PER_LOG_ODDS * logOdds;
  const ratings = fitStrengths(keys.length, pairings).map(({ mean, low, high }, index) => ({
    ...entryFor(keys[index] ?? ""),
    rating: toRating(mean),
    low: index === 0 ? null : toRating(low),
    high: index === 0 ? null : toRating(high),
    games: sum(pairings, ({ a, b, scores }) =>
      a === index || b === index ? 2 * scores.length : 0,
    ),
  }));
  const records = meetings.map((meeting) => {
    const count = (score: number): number => sum(meeting.flat(), (d) => Number(d.score === score));
    const [a, b] = [entryFor(meeting[0][0].first).name, entryFor(meeting[0][0].second).name];
    return { a, b, wins: count(1), draws: count(0.5), losses: count(0) };
  });
  const anchor = entryFor(keys[0] ?? "").name;
  return { anchor, ratings: ratings.sort((a, b) => b.rating - a.rating), records };
}

function isBetweenModels({ opponent }: GameResult): boolean {
  return opponent.entry !== undefined;
}

/** Reference players read no prompt, so their games join those of each. */
function byPrompt(results: Group<GameResult>): Group<GameResult>[] {
  const unprompted = results.filter(({ model }) => isReferenceModel(model));
  const models = results.filter(({ model }) => !isReferenceModel(model));
  return groupsOf(models, ({ versions }) => versions.prompt).map((games) => [
    ...games,
    ...unprompted.filter(({ opponent }) => isReferenceModel(opponent.model)),
  ]);
}

/**
 * Rates the models that have played each other. Their games against built-in players count too,
 * and tie them to the anchor. A seed counts once it has been played from both sides.
 */
export function rateEntries(attempts: readonly GameResult[]): RatingPool[] {
  if (!attempts.some(isBetweenModels)) return [];
  const results = countedResults(attempts).filter(({ status }) => isScored(status));
  const entries = entriesOf(results);
  const bots = nameEntries(
    results.map(({ opponent }) => ({ entry: plainEntry("bot"), ...opponent })),
  );
  const entryFor = (key: string): NamedEntry => (entries.get(key) ?? bots.get(key)) as NamedEntry;
  const settings = groupsOf(results, ({ protocol, versions: v, limits }) =>
    [protocol, v.protocol, v.rules, limits.turns, limits.turn_seconds].join("\n"),
  );
  return settings.flatMap(byPrompt).flatMap((games) => {
    const between = games.filter(isBetweenModels);
    const rivals = new Set(
      between.map((game) => toOneGame(game, "")).flatMap(({ first, second }) => [first, second]),
    );
    const againstBots = games.filter(
      (game) => isReferenceModel(game.opponent.model) && rivals.has(entryKey(game)),
    );
    const [{ protocol, versions }] = games;
    return linkedMeetings(pairUp([...between, ...againstBots])).map((meetings) => ({
      protocol,
      rules: versions.rules,
      prompt: versions.prompt,
      ...ratePool(meetings, entryFor),
    }));
  });
}
