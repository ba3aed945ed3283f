/** A side's orders, gathered by turn and by unit, with what it could see at each point. */
import type { Hex, Position, RecordUnit, UnitType } from "@lgeneral-bench/client";
import type { OfferedUnit } from "@lgeneral-bench/launcher/internal";
import { hexDistance } from "@lgeneral-bench/scenarios";
import { groupsOf } from "@lgeneral-bench/scorer/internal";
import type { GameOrders, GivenOrder } from "./read.js";
import { unitAt } from "./view.js";

export interface UnitTurn {
  id: number;
  type: UnitType;
  /** The view as it got its first order or, if it got none, as the turn ended. */
  before: Position;
  /** The unit and its choices in that view. */
  unit: RecordUnit;
  offered: OfferedUnit;
  orders: GivenOrder[];
  /** Where it ended the turn, and what it could still have done. Absent if it was lost. */
  left: OfferedUnit | undefined;
}

/** A turn of play that was brought to its end. */
export interface SideTurn {
  orders: GivenOrder[];
  end: GivenOrder;
  units: UnitTurn[];
  /** Where enemies stood as the side's previous turn ended. */
  remembered: Hex[];
}

/** The hexes to the nearest of some places; infinitely many if there is none. */
export function nearest(hex: Hex, places: readonly Hex[]): number {
  return places.reduce((least, place) => Math.min(least, hexDistance(hex, place)), Infinity);
}

export function placesOf(things: readonly { at: Hex }[]): Hex[] {
  return things.map(({ at }) => at);
}

export class SideStory {
  readonly turns: SideTurn[] = [];
  readonly #types: Map<string, UnitType>;
  readonly #friends: Set<string | null>;

  constructor(readonly orders: GameOrders) {
    const { scenario, game, accepted } = orders;
    this.#types = new Map(scenario.unit_types.map((type) => [type.id, type]));
    const allies = scenario.sides.find(({ id }) => id === game.side)?.allies ?? [];
    this.#friends = new Set([game.side, ...allies]);
    const played = accepted.filter(({ before }) => before.phase === "play");
    for (const group of groupsOf(played, ({ before }) => before.turn)) {
      const end = group.at(-1);
      if (end?.action.type !== "end_turn") continue;
      const last = this.turns.at(-1)?.end.before;
      const remembered = last ? placesOf(this.enemies(last)) : [];
      this.turns.push({ orders: group, end, units: this.#unitTurns(group, end), remembered });
    }
  }

  typeOf({ type }: { type: string }): UnitType {
    return this.#types.get(type) as UnitType;
  }

  isFriend(side: string | null): boolean {
    return this.#friends.has(side);
  }

  enemies({ units }: Position): RecordUnit[] {
    return units.filter(({ side }) => !this.isFriend(side));
  }

  objectives({ flags }: Position, whose: "held" | "wanted"): Hex[] {
    const isHeld = whose === "held";
    return placesOf(
      flags.filter(({ objective, owner }) => objective && this.isFriend(owner) === isHeld),
    );
  }

  /** Artillery and anti-aircraft guns, which cannot hold off troops. */
  isGun(unit: RecordUnit): boolean {
    return this.typeOf(unit).flags.some((flag) => flag === "artillery" || flag === "air_defense");
  }

  isOnLand(unit: RecordUnit): boolean {
    const isAfloat = unit.carried === "sea" || this.typeOf(unit).flags.includes("swimming");
    return unit.layer === "ground" && !isAfloat;
  }

  /** A land unit that fights at close quarters. */
  isTroop(unit: RecordUnit): boolean {
    return this.isOnLand(unit) && !this.isGun(unit);
  }

  /** The side's own and its allies'. */
  landUnits({ units }: Position): RecordUnit[] {
    return units.filter((unit) => this.isFriend(unit.side) && this.isOnLand(unit));
  }

  #unitTurns(orders: GivenOrder[], end: GivenOrder): UnitTurn[] {
    const sightings = orders.flatMap((order) =>
      order.offer.units.map((offered) => ({ order, offered })),
    );
    return groupsOf(sightings, ({ offered }) => offered.id).flatMap((own) => {
      const [{ order, offered }] = own;
      const unit = unitAt(order.before, offered.at, offered.layer);
      if (!unit) return [];
      return {
        ...{ id: offered.id, type: this.typeOf(unit), before: order.before, unit, offered },
        orders: own.map((each) => each.order).filter((each) => each !== end),
        left: own.find((each) => each.order === end)?.offered,
      };
    });
  }
}
