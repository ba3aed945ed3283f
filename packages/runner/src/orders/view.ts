/** Small questions about one order, answered from the side's own view. */
import type { Attack, Hex, Layer, Order, Position, RecordUnit } from "@lgeneral-bench/client";
import { sameHex } from "@lgeneral-bench/scenarios";
import type { GivenOrder } from "./read.js";

/** Without a layer, the ground comes first. */
export function unitAt(position: Position, hex: Hex, layer?: Layer): RecordUnit | undefined {
  return position.units.find((unit) => sameHex(unit.at, hex) && (!layer || unit.layer === layer));
}

export function actorOf(action: Order | null, position: Position): RecordUnit | undefined {
  return action && "unit" in action ? unitAt(position, action.unit, action.layer) : undefined;
}

export function sees({ seen }: Position, [x, y]: Hex): boolean {
  return seen[y]?.[x] === "1";
}

/** The odds of the attack that was made. */
export function oddsOf({ action, offer }: GivenOrder): Attack | undefined {
  if (action.type !== "attack") return undefined;
  return offer.units[0]?.attacks.find(
    ({ target, layer }) =>
      sameHex(target, action.target) && layer === (action.target_layer ?? layer),
  );
}

/** The strength that an attack is expected to take, less what it is expected to cost. */
export function gainOf({ expected_kills, expected_loss }: Attack): number {
  return expected_kills - expected_loss;
}
