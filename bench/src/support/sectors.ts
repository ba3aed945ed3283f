/**
 * The vast maps that `master` is trained on. A whole one takes too long to play, and tells too
 * little of which order won it, so each ground keeps only the units of one stretch of the front.
 */
import { type Hex, hexDistance, type Scenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { type Games, type Ground, style } from "./fitter.js";
import { drawing, withOtherTypes } from "./lessons.js";
import { TUNED_ON } from "./original.js";

const SECTORS = 500;
/** Of `TUNED_ON`, by how much of each is a front. */
const SHARES = [1, 1, 5, 3];

function sectorOf(whole: Scenario, draw: (below: number) => number): Scenario {
  const placed = whole.units.flatMap((unit) => (unit.at ? [{ ...unit, at: unit.at }] : []));
  const centre = placed[draw(placed.length)]?.at as Hex;
  const nearest = <T extends { at: Hex; nation: string }>(
    items: T[],
    side: number,
    count: number,
  ): T[] =>
    items
      .filter(({ nation }) => whole.sides[side]?.nations.includes(nation))
      .sort((a, b) => hexDistance(a.at, centre) - hexDistance(b.at, centre))
      .slice(0, count);
  const size = 8 + draw(12);
  const armies = [0, 1].map((side) => nearest(placed, side, size + draw(size >> 1)));
  const share = armies.flat().length / placed.length;
  const sector = {
    ...whole,
    units: armies.flat(),
    sides: whole.sides.map((side, at) => ({
      ...side,
      unit_limit: (armies[at]?.length ?? 0) + 4,
      prestige: side.prestige.map((income) => Math.round(income * share)),
    })),
  };
  if (draw(4) === 0) return sector;

  const objectives = [0, 1].flatMap((side) =>
    nearest(whole.flags, side, 5).filter((_, at) => at === 4 || draw(5) < 2),
  );
  const [one, other] = whole.sides.map(({ id }) => id) as [string, string];
  const [winner, otherwise] = draw(2) ? [one, other] : [other, one];
  const turns = Math.min(whole.turns, 10 + draw(10));
  const all = [{ test: "control_all_hexes" as const, side: winner }];
  return {
    ...sector,
    turns,
    weather: whole.weather.slice(0, turns),
    sides: sector.sides.map((side) => ({ ...side, prestige: side.prestige.slice(0, turns) })),
    flags: whole.flags.map((flag) => ({ ...flag, objective: objectives.includes(flag) })),
    victory: {
      check: "every_turn",
      conditions: [{ label: "taken", message: "", winner, all, any: [] }],
      otherwise: { label: "held", message: "", winner: otherwise },
    },
  };
}

/** Needs Debian's lgeneral-data. */
export async function vastGrounds(): Promise<Ground[]> {
  const wholes = await Promise.all(TUNED_ON.map((name) => loadScenario(name)));
  const pool = wholes.flatMap((whole, at) => Array<Scenario>(SHARES[at] ?? 1).fill(whole));
  const draw = drawing(1_000_003);
  return Array.from({ length: SECTORS }, (_, at) => {
    const sector = sectorOf(pool[draw(pool.length)] as Scenario, draw);
    const scenario = at % 4 === 0 ? withOtherTypes(sector, at + 1) : sector;
    return { scenario, side: scenario.sides[draw(2)]?.id as string, points: {} };
  });
}

export const VAST_SPARRING: Games["pairings"] = [
  style("master"),
  style("master"),
  ...[1, 1, -1].map((aggression) => style("cpu", { aggression })),
].map((opponent) => [style("master"), opponent]);
