/** Sums up events as things to draw: the paths taken, the shots fired and the losses. */
import type { Actor, GameEvent, Hex } from "@lgeneral-bench/client";
import { placeKey } from "./types.js";

interface Loss {
  at: Hex;
  strength: number;
  destroyed: boolean;
}

export interface Motion {
  /** By the place where each ends; a unit's moves and retreats are joined into one. */
  paths: Map<string, Hex[]>;
  shots: { from: Hex; to: Hex }[];
  losses: Map<string, Loss>;
  captures: Hex[];
}

export function summarise(events: readonly GameEvent[]): Motion {
  const motion: Motion = { paths: new Map(), shots: [], losses: new Map(), captures: [] };
  const hurt = (unit: Actor | undefined, strength: number, destroyed: boolean): void => {
    if (!unit || (strength === 0 && !destroyed)) return;
    const earlier = motion.losses.get(placeKey(unit))?.strength ?? 0;
    motion.losses.set(placeKey(unit), { at: unit.at, strength: earlier + strength, destroyed });
    if (destroyed) motion.paths.delete(placeKey(unit));
  };
  for (const event of events) {
    if ("path" in event) extendPath(motion.paths, event.unit, event.path);
    else if (event.type === "capture") motion.captures.push(event.at);
    else if (event.type === "surrender" || event.type === "crash") hurt(event.unit, 0, true);
    else if (event.type === "fight") {
      const { attacker, defender, notes } = event;
      if (attacker && defender) motion.shots.push({ from: attacker.at, to: defender.at });
      hurt(attacker, event.attacker_loss, notes.includes("attacker_destroyed"));
      hurt(defender, event.defender_loss, notes.includes("defender_destroyed"));
    }
  }
  return motion;
}

function extendPath(paths: Motion["paths"], { layer }: Actor, path: readonly Hex[]): void {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last || path.length < 2) return;
  const start = placeKey({ at: first, layer });
  const earlier = paths.get(start)?.slice(0, -1) ?? [];
  paths.delete(start);
  paths.set(placeKey({ at: last, layer }), [...earlier, ...path]);
}
