/**
 * Tells an illegal order from one that was refused because of something its giver could not have
 * seen: how the dice of an earlier order in the same reply fell, or an enemy that one uncovered.
 */
import type { GameEvent, Hex, Order, RefusalCode, State } from "@lgeneral-bench/client";
import { sameHex } from "@lgeneral-bench/scenarios";

/** A reply's orders are all planned on one state. */
export interface Foresight {
  state: State;
  /** What its orders have brought about so far. */
  events: GameEvent[];
}

/** Codes that the course of a turn can bring about. The others would have been given at any time. */
const CONTINGENT = new Set<RefusalCode>([
  "no_unit",
  "ambiguous_unit",
  "already_acted",
  "unreachable",
  "no_target",
  "illegal_target",
  "no_ammo",
  "not_possible",
]);

export function wasUnforeseeable(
  order: Order,
  code: RefusalCode,
  plan: Foresight,
  now: State,
): boolean {
  if (!CONTINGENT.has(code) || !("unit" in order)) return false;
  const fought = plan.events.flatMap(hexesFoughtOver);
  const wasFought = (hex: Hex): boolean => fought.some((other) => sameHex(other, hex));
  const uncovered = now.enemies.filter(
    (enemy) =>
      !plan.state.enemies.some(
        (known) => sameHex(known.at, enemy.at) && known.layer === enemy.layer,
      ),
  );
  if (code === "unreachable" && "to" in order) {
    const unit = plan.state.units.filter(({ at }) => sameHex(at, order.unit));
    const offered = unit.flatMap(({ moves, mounted_moves }) => [...moves, ...mounted_moves]);
    const wasOffered = offered.some((hex) => sameHex(hex, order.to));
    return wasOffered ? uncovered.length > 0 : wasFought(order.to);
  }
  if (code === "no_unit") {
    const left = plan.events.some(
      (event) => event.type === "move" && sameHex(event.unit.at, order.unit),
    );
    return wasFought(order.unit) && !left;
  }
  if (code === "already_acted" || code === "no_ammo") {
    return plan.events.some(
      (event) =>
        event.type === "fight" &&
        event.kind === "support" &&
        event.defender &&
        sameHex(event.defender.at, order.unit),
    );
  }
  if (!("target" in order)) return false;
  return (
    wasFought(order.target) ||
    (code === "ambiguous_unit" && uncovered.some(({ at }) => sameHex(at, order.target)))
  );
}

function hexesFoughtOver(event: GameEvent): Hex[] {
  if (event.type !== "fight") return [];
  return [event.attacker, event.defender].flatMap((unit) => (unit ? [unit.at] : []));
}
