/** Puts events, orders and results into words. */
import type {
  Actor,
  FightEvent,
  GameEvent,
  Hex,
  Layer,
  Mistake,
  Order,
  RecordResult,
  UnitEvent,
} from "@lgeneral-bench/client";
import type { Catalogue } from "./catalogue.js";
import { type BoardPosition, placeKey } from "./types.js";

const UNIT_VERBS: Record<UnitEvent["type"], string> = {
  supply: "takes supplies",
  merge: "merges",
  split: "splits",
  disband: "disbands",
  embark_sea: "embarks",
  debark_sea: "goes ashore",
  embark_air: "boards an aircraft",
  debark_air: "lands",
  drop: "drops by parachute",
  deploy: "deploys",
  redeploy: "redeploys",
  surrender: "surrenders",
  crash: "crashes",
  escape: "escapes",
};

const FIGHT_VERBS = { main: "attacks", support: "fires in support at", ambush: "is ambushed by" };

const FIGHT_NOTES: Record<FightEvent["notes"][number], string> = {
  rugged_defense: "rugged defence",
  evaded: "evaded",
  broken_off: "broken off",
  attacker_destroyed: "attacker destroyed",
  defender_destroyed: "target destroyed",
};

export function describeEvent(event: GameEvent, catalogue: Catalogue): string {
  const who = (unit: Actor | undefined): string =>
    unit
      ? `${catalogue.sideName(unit.side)} ${catalogue.typeName(unit.type)} ${unit.at}`
      : "An unseen unit";
  switch (event.type) {
    case "turn":
      return `Turn ${event.turn}: ${catalogue.sideName(event.side)} to move`;
    case "move":
    case "retreat": {
      if (event.path.length === 1 && !event.halted)
        return `${who({ ...event.unit, at: event.path[0] ?? event.unit.at })} is seen moving`;
      const verb =
        event.type === "retreat" ? "retreats to" : event.halted ? "halts at" : "moves to";
      return `${who({ ...event.unit, at: event.path[0] ?? event.unit.at })} ${verb} ${event.path.at(-1)}`;
    }
    case "fight": {
      const facts = [
        `hits ${event.defender_loss}`,
        `loses ${event.attacker_loss}`,
        ...event.notes.map((note) => FIGHT_NOTES[note]),
      ];
      return `${who(event.attacker)} ${FIGHT_VERBS[event.kind]} ${who(event.defender)}: ${facts.join(", ")}`;
    }
    case "capture":
    case "bombing": {
      const verb = event.type === "capture" ? "Captured" : event.hit ? "Bombed" : "Missed";
      return `${verb} by ${catalogue.sideName(event.side)}: ${catalogue.placeName(event.at) ?? "the flag at"} ${event.at}`;
    }
    case "purchase":
    case "refund":
      return `${event.type === "purchase" ? "Bought" : "Refunded"} by ${catalogue.sideName(event.side)}: ${catalogue.typeName(event.unit_type)}`;
    default:
      return `${who(event.unit)} ${UNIT_VERBS[event.type]}${event.to ? ` at ${event.to}` : ""}`;
  }
}

const ORDER_VERBS: Partial<Record<Order["type"], string>> = {
  ...UNIT_VERBS,
  move: "moves",
  attack: "attacks",
  merge: "merges with",
  bomb: "bombs",
};

/** Orders that are given one after another from `position`, each as a sentence. */
export function describeOrders(
  orders: readonly Order[],
  position: BoardPosition,
  catalogue: Catalogue,
  reserve: readonly { id: number; type: string }[] = [],
): string[] {
  const types = new Map(position.units.map((unit) => [placeKey(unit), unit.type]));
  const who = (at: Hex, layer?: Layer): string => {
    const layers: Layer[] = layer ? [layer] : ["ground", "air"];
    const type = layers.map((each) => types.get(placeKey({ at, layer: each }))).find(Boolean);
    return `${type ? catalogue.typeName(type) : "The unit at"} ${at}`;
  };
  return orders.map((order) => {
    if (order.type === "purchase") return `Buy ${catalogue.typeName(order.unit_type)}`;
    if (order.type === "refund") return "Refund a unit in reserve";
    if (order.type === "deploy") {
      const type = reserve.find(({ id }) => id === order.id)?.type;
      if (type) types.set(placeKey({ at: order.to, layer: order.to_layer ?? "ground" }), type);
      return `Deploy ${type ? catalogue.typeName(type) : "a unit from the reserve"} at ${order.to}`;
    }
    if (!("unit" in order)) return "End the turn";
    const { unit: at, layer = "ground" } = order;
    const start = `${who(at, order.layer)} ${ORDER_VERBS[order.type]}`;
    if ("target" in order) return `${start} ${who(order.target, order.target_layer)}`;
    if (!("to" in order) || !order.to) return start;
    const type = types.get(placeKey({ at, layer }));
    if (type) types.set(placeKey({ at: order.to, layer }), type);
    return `${start}${"strength" in order ? ` off ${order.strength}` : ""} to ${order.to}`;
  });
}

/** The fatal turn's orders, and a sentence for each turn of the line that wins. */
export function describeMistake(
  { played, line, bought }: Mistake,
  position: BoardPosition,
  catalogue: Catalogue,
): { played: string[]; line: string[] } {
  const describe = (orders: Order[]): string[] => {
    const reserve = orders.flatMap((order) =>
      order.type === "deploy" && bought ? [{ id: order.id, type: bought }] : [],
    );
    return describeOrders(orders, position, catalogue, reserve);
  };
  const words = describe(line.flat());
  return {
    played: describe(played),
    line: line.map(({ length }) => words.splice(0, length).join("; ") || "Wait"),
  };
}

export function describeResult(
  { winner, message, label }: RecordResult,
  catalogue: Catalogue,
): string {
  const name = winner && catalogue.sideName(winner);
  const verdict = name ? `Won by ${name}` : "No winner";
  // A label such as "defeat" is from one side's point of view, and would belie the verdict.
  const detail =
    message.replace(`${name} victory: `, "") || (winner ? "" : label.replaceAll("_", " "));
  return detail ? `${verdict}: ${detail}` : verdict;
}
