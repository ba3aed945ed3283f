/** What happened, a line an event. */
import type {
  Actor,
  FightEvent,
  GameEvent,
  MoveEvent,
  Result,
  UnitEvent,
} from "@lgeneral-bench/client";
import { formatHex, sameHex } from "@lgeneral-bench/scenarios";
import { joinParts, type Legend, typeLabel } from "./legend.js";
import { formatPlace } from "./units.js";

/** Beyond this many events, plain moves are only counted: the state shows where they ended. */
const MAX_EVENTS = 60;

const DEEDS: Record<UnitEvent["type"], string> = {
  supply: "resupplied",
  merge: "absorbed a unit",
  split: "split",
  disband: "was disbanded",
  embark_sea: "embarked",
  debark_sea: "landed",
  embark_air: "boarded aircraft",
  debark_air: "landed",
  drop: "jumped",
  deploy: "was deployed",
  redeploy: "was redeployed",
  surrender: "surrendered",
  crash: "crashed, out of fuel",
  escape: "escaped",
};

const FIGHTS: Record<FightEvent["kind"], string> = {
  main: "attacked",
  support: "gave supporting fire at",
  ambush: "was ambushed by",
};

export function formatEvents(legend: Legend, events: readonly GameEvent[]): string[] {
  const isRoutine = (event: GameEvent): boolean =>
    event.type === "supply" || (event.type === "move" && !event.halted);
  const told = events.length > MAX_EVENTS ? events.filter((event) => !isRoutine(event)) : events;
  const lines = told.flatMap((event) => formatEvent(legend, event) ?? []);
  const untold = events.length - told.length;
  return untold > 0 ? [...lines, `${untold} moves and resupplies are not listed.`] : lines;
}

/** `your`, `enemy`, `allied`, or `neutral` for no side. */
export function allegiance({ scenario, side }: Legend, other: string | null): string {
  if (other === null) return "neutral";
  if (other === side) return "your";
  return scenario.sides.find(({ id }) => id === side)?.allies.includes(other) ? "allied" : "enemy";
}

/** For a game that has no result, as after a DNF. */
export const STOPPED = "Game over: it was stopped unfinished.";

const VERDICTS = { win: "you won", loss: "you lost", draw: "a draw" } as const;

/** A result's label and message are left out, as they are often worded for the other side. */
export function formatResult(legend: Legend, result: Result): string {
  const { outcomes, points, sides, message } = result;
  const score = points[legend.side] ?? null;
  const held = Object.entries(sides).map(
    ([side, { objectives }]) => `${side === legend.side ? "you" : side} ${objectives}`,
  );
  return joinParts(" ", [
    `Game over: ${VERDICTS[outcomes[legend.side] ?? "draw"]}${score === null ? "" : `, score ${score}`}.`,
    legend.scenario.operation && message && `${message}.`,
    legend.scenario.flags.some(({ objective }) => objective) &&
      `Objectives held: ${held.join(", ")}.`,
  ]);
}

function formatEvent(legend: Legend, event: GameEvent): string | undefined {
  switch (event.type) {
    case "turn":
      return undefined;
    case "move":
    case "retreat":
      return formatMove(legend, event);
    case "fight":
      return formatFight(legend, event);
    case "capture":
      return `${allegiance(legend, event.side)} side captured ${formatHex(event.at)}`;
    case "bombing":
      return `${allegiance(legend, event.side)} side bombed ${formatHex(event.at)} and ${event.hit ? "hit" : "missed"}`;
    case "purchase":
    case "refund":
      return `${event.type === "purchase" ? "bought" : "refunded"} ${typeLabel(legend, event.unit_type)}, id ${event.id}`;
    case "merge":
      return `${formatActor(legend, event.unit)} ${DEEDS.merge}${event.to ? ` from ${formatHex(event.to)}` : ""}`;
    default:
      return joinParts(" ", [
        formatActor(legend, event.unit),
        DEEDS[event.type],
        event.to && !sameHex(event.to, event.unit.at) && `(to ${formatHex(event.to)})`,
      ]);
  }
}

function formatActor(legend: Legend, actor: Actor | undefined): string {
  if (!actor) return "an unseen unit";
  return `${allegiance(legend, actor.side)} ${typeLabel(legend, actor.type)} ${formatPlace(actor)}`;
}

function formatMove(legend: Legend, { type, unit, path, halted, last_seen }: MoveEvent): string {
  const [first = unit.at, last = first] = [path[0], path.at(-1)];
  const who = formatActor(legend, { ...unit, at: first });
  if (path.length < 2) {
    if (last_seen) return `${who} was last seen here, on the move`;
    return `${who} ${halted ? "was halted where it stood" : "moved here from out of sight"}`;
  }
  if (last_seen) return `${who} moved out of sight, last seen at ${formatHex(last)}`;
  const verb = type === "retreat" ? "retreated to" : "moved to";
  return `${who} ${halted ? "was halted at" : verb} ${formatHex(last)}`;
}

/** Each unit is followed by the strength that it lost. */
function formatFight(legend: Legend, fight: FightEvent): string {
  const party = (role: "attacker" | "defender"): string => {
    const fate = fight.notes.includes(`${role}_destroyed`) ? ", destroyed" : "";
    const isExposed = fight[role] && (role === "defender" || fight.kind !== "support");
    const loss = isExposed ? ` (lost ${fight[`${role}_loss`]}${fate})` : "";
    return formatActor(legend, fight[role]) + loss;
  };
  const notes = fight.notes.filter((note) => !note.endsWith("_destroyed"));
  const story = `${party("attacker")} ${FIGHTS[fight.kind]} ${party("defender")}`;
  return [story, ...notes.map((note) => note.replace("_", " "))].join(", ");
}
