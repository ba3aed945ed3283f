/** A check finds the opportunities for one kind of mistake in a game, and which of them were mistakes. */
import type { Hex, Position, RecordUnit } from "@lgeneral-bench/client";
import { formatHex } from "@lgeneral-bench/scenarios";
import type { SkillName } from "@lgeneral-bench/scorer/internal";
import type { GivenOrder } from "../read.js";
import type { SideStory, UnitTurn } from "../turns.js";

/** With an enemy this near, a unit may have any reason to stand or to step aside. */
export const CONTACT = 3;

export interface Slip {
  text: string;
  /** For choosing a check's worst examples. */
  size: number;
}

export interface Opportunity {
  /** The view in which the choice was made. Null for a refusal that no transcript places. */
  view: Position | null;
  /** Where two checks of a skill judge the same order or unit's turn, it counts once in the skill. */
  subject: object;
  mistake: Slip | false;
}

export interface Check {
  name: string;
  skill: SkillName;
  /** Completes "It ... in 3 of 10 ...". */
  did: string;
  among: string;
  /** The highest rate that is still a style of play, and the rate of a player who lacks the skill. */
  allowed: number;
  gross: number;
  find(story: SideStory): Iterable<Opportunity>;
}

export function named(story: SideStory, unit: RecordUnit, at: Hex = unit.at): string {
  return `${story.typeOf(unit).name} at ${formatHex(at)}`;
}

export function moveOf({ orders }: UnitTurn): { order: GivenOrder; to: Hex } | undefined {
  const order = orders.find(({ action }) => action.type === "move");
  return order?.action.type === "move" ? { order, to: order.action.to } : undefined;
}

export function did({ orders }: UnitTurn, type: GivenOrder["action"]["type"]): boolean {
  return orders.some(({ action }) => action.type === type);
}

/** Too weak, or too short of ammunition or fuel, to be expected at the front. */
export function isSpent({ unit, type }: UnitTurn): boolean {
  return unit.strength <= 4 || (type.ammo > 0 && (unit.ammo ?? 0) <= 1) || isDry(unit, type);
}

/** Its fuel would not last a full move. */
export function isDry({ fuel = 0 }: RecordUnit, type: UnitTurn["type"]): boolean {
  return type.fuel > 0 && fuel < type.movement;
}
