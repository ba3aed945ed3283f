/** How often each interval holds the truth, and how often the sequential test cries wolf. Seeded. */
import {
  type Coverage,
  differenceCoverage,
  MADE_UP_PLAYERS,
  type MadeUpPlayer,
  ratingCoverage,
  scoreCoverage,
  sequentialRecord,
} from "@lgeneral-bench/scorer/testing";
import type { Figure } from "./support/figure.js";
import { mean } from "./support/numbers.js";

const TRIALS = 2000;
const SEQUENTIAL_TRIALS = 300;
/** With fewer, a rate of 4% could not be told from one of 6%. */
const FALSE_ALARM_TRIALS = 1000;
const MOST_GAMES = 300;
const SEEDS = [
  { arena: 2, poland: 1 },
  { arena: 2, poland: 2 },
  { arena: 3, poland: 3 },
  { arena: 5, poland: 5 },
  { arena: 10, poland: 5 },
  { arena: 10, poland: 10 },
];

const { weak, average, strong, ...others } = MADE_UP_PLAYERS;
const PAIRS: [MadeUpPlayer, MadeUpPlayer][] = [
  [average, average],
  [strong, weak],
  [others["all or nothing"], others["all or nothing"]],
  [others["unsure only in Poland"], others["rarely wins"]],
  [others["lucky by the seed"], weak],
];
/** Strengths in log odds, the anchor's first. */
const FIELDS = [
  [0, 0],
  [0, 1],
  [0, 2.2],
  [0, 2, 3],
  [0, -1, 0.5, 1, 2],
];

function summary(name: string, cases: readonly Coverage[]): Figure[] {
  const least = (value: (each: Coverage) => number): number => Math.min(...cases.map(value));
  return [
    {
      name: `${name}: least coverage`,
      value: 100 * least((c) => c.coverage),
      unit: "%",
      atLeast: 93,
    },
    { name: `${name}: mean coverage`, value: 100 * mean(cases.map((c) => c.coverage)), unit: "%" },
    // The interval is not needlessly wide if a narrower one would miss the target.
    {
      name: `${name}: least if a fifth narrower`,
      value: 100 * least((c) => c.narrowed),
      unit: "%",
      atMost: 93,
    },
    {
      name: `${name}: least half width`,
      value: least((c) => c.leastHalfWidth),
      unit: "",
      atLeast: 0.01,
    },
  ];
}

function ladderFigures(name: string, cases: readonly ReturnType<typeof scoreCoverage>[]): Figure[] {
  return [
    ...summary(
      `${name}, one track`,
      cases.flatMap(({ arena, poland }) => [arena, poland]),
    ),
    ...summary(
      `${name}, overall`,
      cases.map(({ overall }) => overall),
    ),
  ];
}

function widths(): Figure[] {
  return [1, 5, 20].flatMap((poland) => {
    const seeds = { arena: 2 * poland, poland };
    const games = 6 * seeds.arena + 2 * seeds.poland;
    const score = scoreCoverage(average, seeds, 200).overall;
    const difference = differenceCoverage([average, average], seeds, 200).overall;
    return [
      { name: `half width of the mean, ${games} games`, value: score.halfWidth, unit: "points" },
      {
        name: `half width of a difference, ${games} games`,
        value: difference.halfWidth,
        unit: "points",
      },
    ];
  });
}

function sequential(): Figure[] {
  const equals = (["average", "all or nothing", "lucky by the seed"] as const).map((name) => {
    const player = MADE_UP_PLAYERS[name];
    const { a, b } = sequentialRecord([player, player], MOST_GAMES, FALSE_ALARM_TRIALS);
    return {
      name: `false alarms, "${name}" against itself`,
      value: 100 * (a + b),
      unit: "%",
      atMost: 5,
    };
  });
  const unequals = Object.entries({ weak, average }).flatMap(([name, player]) => {
    const { a, games } = sequentialRecord([strong, player], MOST_GAMES, SEQUENTIAL_TRIALS);
    return [
      { name: `"strong" found better than "${name}"`, value: 100 * a, unit: "%" },
      { name: `games to tell "strong" from "${name}"`, value: games, unit: "games" },
    ];
  });
  return [...equals, ...unequals];
}

export default async function statistics(): Promise<Figure[]> {
  const scores = Object.values(MADE_UP_PLAYERS).flatMap((player) =>
    SEEDS.map((seeds) => scoreCoverage(player, seeds, TRIALS)),
  );
  const differences = PAIRS.flatMap((pair) =>
    SEEDS.map((s) => differenceCoverage(pair, s, TRIALS)),
  );
  const ratings = FIELDS.flatMap((field) =>
    [2, 3, 5, 10].flatMap((seeds) =>
      [0, 0.5].map((tie) => ratingCoverage(field, seeds, tie, TRIALS)),
    ),
  );
  return [
    ...ladderFigures("mean", scores),
    ...ladderFigures("difference", differences),
    ...summary("rating", ratings),
    ...widths(),
    ...sequential(),
  ];
}
