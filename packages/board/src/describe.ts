/** Puts events and results into words. */
import type { Actor, FightEvent, GameEvent, Result, UnitEvent } from "@lgeneral-bench/client";
import type { Catalogue } from "./catalogue.js";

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
    unit ? `${catalogue.typeName(unit.type)} ${unit.at}` : "An unseen unit";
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
      return `${event.type === "purchase" ? "Bought" : "Refunded"}: ${catalogue.typeName(event.unit_type)}`;
    default:
      return `${who(event.unit)} ${UNIT_VERBS[event.type]}${event.to ? ` at ${event.to}` : ""}`;
  }
}

export function describeResult({ winner, message, label }: Result, catalogue: Catalogue): string {
  const verdict = winner ? `Won by ${catalogue.sideName(winner)}` : "No winner";
  return `${verdict}: ${message || label}`;
}
