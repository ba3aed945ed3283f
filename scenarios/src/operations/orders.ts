/** An operation's description: all that a player needs beyond the rules, and nothing secret. */
import { formatHex } from "../hex.js";
import type { Draft, Outlook } from "./draft.js";
import { TANK_FUEL, type Weather } from "./tables.js";

export function describe(draft: Draft): string {
  const { help, dock, battery, patrol, outlooks, prices } = draft;
  return [
    "Take every objective with your tank before time runs out. No die matters here, and there is a way to win whatever the reports say. The game ends as soon as it can no longer be won.",
    "A pass is shut in frost and a marsh in rain; a ford is open only in frost. A shut hex cannot be entered, but can be left.",
    `The tank refuels only by doing nothing for a whole turn. It then gains its supply rate times ${TANK_FUEL}, rounded down.`,
    dock &&
      "Engineers keep to the river. While they stand on a ford, the tank can drive across it in any weather, though not stop on it. They may move before or after the tank.",
    battery &&
      "The howitzer has one shell, and never gets another. It destroys any one roadblock. A roadblock does no harm, but bars its hex and ends a move next to it.",
    help.barge &&
      "Except in frost, a tank with fuel can embark_sea from next door onto the quay, or onto a river hex next to the quay, and move in the same turn. It uses no fuel afloat. debark_sea takes a later turn, and captures a town that it lands on.",
    help.bought &&
      `You can buy only one unit in all: the howitzer for ${prices.howitzer}, deployed at the battery, or the engineers for ${prices.engineers}, deployed at the dock or next to it.`,
    patrol.length > 0 && describePatrol(draft),
    ...outlooks.map(describeOutlook),
  ]
    .filter(Boolean)
    .join("\n");
}

function describePatrol({ patrol, railway }: Draft): string {
  const round = patrol.slice(0, 2 * railway.length - 2).map(formatHex);
  return `An armoured train cannot be harmed. During your turns 1 to ${round.length} it stands on ${round.join(" then ")}, and so on round again. If your tank ends a turn next to it, the tank is destroyed; otherwise the train moves on.`;
}

function describeOutlook(outlook: Outlook): string {
  const { told, either, or } = outlook;
  return `The weather will be either ${either[0]} or ${or[0]} throughout turns ${turnsOf(outlook)}. A report on turn ${told} says which, once only.`;
}

export function describeReport(outlook: Outlook, weather: Weather[]): string {
  return `The weather will be ${weather[outlook.from - 1]} throughout turns ${turnsOf(outlook)}.`;
}

function turnsOf({ from, either }: Outlook): string {
  return `${from}-${from + either.length - 1}`;
}
