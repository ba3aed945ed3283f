/** Rivers and roads. A map only says which hexes they are on; this works out how they join up. */
import type { Hex } from "@lgeneral-bench/client";
import { adjacentHexes, hexDistance } from "@lgeneral-bench/scenarios";
import { between, centre, gap, nudge, type Point, xy } from "../layout.js";
import type { Grid } from "./grid.js";

export interface NetworkKind {
  /** The looks that it runs on. */
  on: readonly string[];
  /** Looks that it always joins. */
  joins: readonly string[];
  /** Looks that a loose end may cross to meet the network again. */
  crosses: readonly string[];
  /** Looks in which a loose end may finish. */
  endsIn: readonly string[];
}

export const RIVERS: NetworkKind = {
  on: ["river", "bridge"],
  joins: [],
  crosses: ["road", "town", "harbour", "fortification", "swamp"],
  endsIn: ["water", "harbour", "swamp"],
};

export const ROADS: NetworkKind = {
  on: ["road", "bridge"],
  joins: ["town", "harbour"],
  crosses: ["river", "fortification", "airfield"],
  endsIn: ["airfield", "fortification"],
};

export interface Junction {
  at: Hex;
  links: Junction[];
}

export function buildNetwork(grid: Grid, kind: NetworkKind): Junction[] {
  const junctions = new Map<string, Junction>();
  const junctionAt = (at: Hex): Junction => {
    const junction = junctions.get(String(at)) ?? { at, links: [] };
    junctions.set(String(at), junction);
    return junction;
  };
  const around = (at: Hex, looks: readonly string[]): Hex[] =>
    adjacentHexes(at).filter((hex) => grid.inPlay(hex) && looks.includes(grid.look(hex)));
  const own = grid.hexes
    .filter((hex) => grid.inPlay(hex) && kind.on.includes(grid.look(hex)))
    .map(junctionAt);

  // Where hexes bunch, the links round the outside come first, and leave no room for those across.
  const crowding = (a: Hex, b: Hex): number =>
    around(a, kind.on).filter((hex) => hexDistance(hex, b) === 1).length;
  for (const looks of [kind.on, kind.joins]) {
    const pairs = own.flatMap((from) =>
      around(from.at, looks).map((to) => ({ from, to, crowd: crowding(from.at, to) })),
    );
    for (const { from, to } of pairs.sort((a, b) => a.crowd - b.crowd)) link(from, junctionAt(to));
  }

  /** Hexes to which a loose end could go on, the straightest first. */
  const onward = ({ at, links }: Junction, hexes: Hex[]): Hex[] => {
    const behind = links[0]?.at ?? at;
    const reach = (hex: Hex): number => gap(centre(hex), centre(behind));
    return hexes
      .filter((hex) => links.length === 0 || hexDistance(hex, behind) > 1)
      .sort((a, b) => reach(b) - reach(a));
  };
  const extend = (end: Junction): void => {
    for (const via of onward(end, around(end.at, kind.crosses))) {
      const beyond = around(via, kind.on).find((hex) => hexDistance(hex, end.at) > 1);
      if (!beyond) continue;
      link(end, junctionAt(via));
      link(junctionAt(via), junctionAt(beyond));
      return;
    }
    const offMap = adjacentHexes(end.at).filter((hex) => end.links.length > 0 && !grid.inPlay(hex));
    const last = onward(end, around(end.at, kind.endsIn))[0] ?? onward(end, offMap)[0];
    if (last) link(end, junctionAt(last));
  };
  for (const junction of own) if (junction.links.length < 2) extend(junction);
  return [...junctions.values()];
}

/** Joins two junctions, unless that would close a loop too small to go round a hex. */
function link(a: Junction, b: Junction): void {
  const withinTwo = ({ links }: Junction): Junction[] =>
    links.flatMap((next) => [next, ...next.links]);
  const near = new Set([a, ...withinTwo(a)]);
  if ([b, ...withinTwo(b)].some((junction) => near.has(junction))) return;
  a.links.push(b);
  b.links.push(a);
}

/**
 * The network's course through one hex, bending by up to `meander`. Neighbours meet halfway
 * between their centres and with the same heading, so the whole is smooth.
 */
export function course({ at, links }: Junction, meander: number): string {
  const middle = nudge(centre(at), meander);
  const ends = links.map((other) => between(middle, nudge(centre(other.at), meander)));
  const [first] = ends;
  if (!first) return `M${xy([middle[0], middle[1] - 24])}q-9 12 0 24t0 24`;
  if (ends.length === 1) return `M${xy(first)}L${xy(middle)}`;
  const opposite = (end: Point): Point =>
    ends.reduce((best, other) => (gap(end, other) > gap(end, best) ? other : best));
  return ends
    .filter((end) => end !== opposite(first))
    .map((end) => `M${xy(end)}Q${xy(middle)} ${xy(opposite(end))}`)
    .join("");
}
