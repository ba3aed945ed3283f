/** A draft of an operation: all of it but where and when the tank starts. */
import type { Random } from "../fresh/random.js";
import type { Hex } from "../hex.js";
import { type Country, drawCountry } from "./country.js";
import type { Help, Range, TourSize } from "./sizes.js";
import { type OperationWeather, type UnitId, WEATHERS } from "./tables.js";

/** Turns count from 1. */
export interface Outlook {
  told: number;
  from: number;
  either: OperationWeather[];
  or: OperationWeather[];
}

export interface Draft extends Country {
  help: Help;
  tank: Hex;
  speed: number;
  /** The town that the side holds; none until a start is chosen. */
  home?: Hex;
  /** As it will really be, by turn. */
  weather: OperationWeather[];
  outlooks: Outlook[];
  /** The train's hex, by turn; empty if there is none. */
  patrol: Hex[];
  prices: Partial<Record<UnitId, number>>;
}

/** The prestige that an objective brings. */
export const BOUNTY = 80;

export function drawDraft(size: TourSize, help: Help, random: Random): Draft {
  const country = drawCountry(size, help, random);
  const turns = size.turns[1];
  const weather = drawWeather(turns, size.theatre.spells, random);
  const { doubt } = size.theatre;
  const outlooks = Array.from({ length: size.reports }, (_, index) =>
    drawOutlook(turns + 1 - (size.reports - index) * doubt, size, random),
  );
  for (const { from, either, or } of outlooks)
    weather.splice(from - 1, doubt, ...random.pick([either, or]));
  const howitzer = BOUNTY * random.between(1, 2);
  const engineers = howitzer + BOUNTY * random.between(1, 2);
  return {
    ...country,
    help,
    speed: size.theatre.speed,
    tank: country.towns[0] as Hex,
    weather,
    outlooks,
    patrol: drawPatrol(country.railway, turns, random),
    prices: help.bought ? { howitzer, engineers } : {},
  };
}

export interface Start {
  turn: number;
  /** The tank's hex. */
  at: Hex;
  home: Hex;
  /** For each outlook, 1 if the second of its two weathers is to come. */
  branch: number[];
}

export function startedAt(draft: Draft, { turn, at, home, branch }: Start): Draft {
  const weather = [...draft.weather];
  for (const [index, { from, either, or }] of draft.outlooks.entries())
    weather.splice(from - 1, either.length, ...(branch[index] ? or : either));
  const skipped = turn - 1;
  return {
    ...draft,
    tank: at,
    home,
    weather: weather.slice(skipped),
    patrol: draft.patrol.slice(skipped),
    outlooks: draft.outlooks.map((outlook) => ({
      ...outlook,
      told: outlook.told - skipped,
      from: outlook.from - skipped,
    })),
  };
}

/** In spells, each unlike the one before. */
function drawWeather(
  turns: number,
  spells: Range,
  random: Random,
  first?: OperationWeather,
): OperationWeather[] {
  const weather: OperationWeather[] = [];
  while (weather.length < turns) {
    const others = WEATHERS.filter((each) => each !== weather.at(-1));
    const next = (weather.length === 0 && first) || random.pick(others);
    weather.push(...Array<OperationWeather>(random.between(...spells)).fill(next));
  }
  return weather.slice(0, turns);
}

/** One of the two begins with frost. Fair weather allows nearly all that rain does. */
function drawOutlook(from: number, { theatre }: TourSize, random: Random): Outlook {
  const [either = [], or = []] = [random.pick(["fair", "rain"] as const), "frost" as const].map(
    (first) => drawWeather(theatre.doubt, theatre.spells, random, first),
  );
  return { told: from - random.between(...theatre.notice), from, either, or };
}

/** Up and down the line, a hex a turn. */
function drawPatrol(railway: Hex[], turns: number, random: Random): Hex[] {
  if (railway.length === 0) return [];
  const round = [...railway, ...railway.slice(1, -1).reverse()];
  const first = random.between(0, round.length - 1);
  return Array.from({ length: turns }, (_, turn) => round[(first + turn) % round.length] as Hex);
}
