/** An operation's description: all that a player needs beyond the rules, and nothing secret. */
import { formatHex } from "../hex.js";
import type { Draft, Outlook } from "./draft.js";
import { GROUND, type OperationWeather, TANK_FUEL } from "./tables.js";

export function describe(draft: Draft): string {
  const { help, dock, battery, patrol, outlooks, prices } = draft;
  const hasEnemy = patrol.length > 0 || draft.roadblocks.length > 0;
  return [
    "Take every objective with your tank before time runs out. No die matters here. There is a way to win, and the game ends as soon as there no longer is.",
    `${describeGates(draft)} A shut hex cannot be entered, but can be left.`,
    `There is no supply order: the tank refuels by doing nothing for a whole turn on land. It gains ${TANK_FUEL} on or next to a flag of yours, and a tenth less for each further hex as the crow flies, rounded down.${hasEnemy ? " If an enemy is next to it as that turn begins, the gain is cut by a quarter before rounding, or by half for two enemies; an enemy that you destroy during the turn still counts." : ""}`,
    dock &&
      "Engineers keep to the river. While they stand on a ford, the tank can drive across it in any weather, though not stop on it. They may move before or after the tank.",
    battery &&
      "The howitzer has one shell, and never gets another. It destroys any one roadblock. A roadblock does no harm, but bars its hex and ends a move next to it.",
    help.barge &&
      "Except in frost, a tank with fuel can embark_sea from next door onto the quay, or onto a river hex next to the quay, and make the barge's full move in the same turn. Afloat it neither burns nor gains fuel, and a move ends next to an enemy as usual. debark_sea takes the whole of a later turn, in any weather, and captures a town that it lands on.",
    help.bought &&
      `You can buy only one unit in all: the howitzer for ${prices.howitzer}, deployed at the battery, or the engineers for ${prices.engineers}, deployed at the dock or next to it.`,
    patrol.length > 0 && describePatrol(draft),
    ...describeOutlooks(outlooks),
  ]
    .filter(Boolean)
    .join("\n");
}

const GATES = [
  [GROUND.pass, "A pass is shut in frost."],
  [GROUND.marsh, "A marsh is shut in rain."],
  [GROUND.clay, "Clay is open only in fair weather."],
  [GROUND.dunes, "Dunes are open only in rain."],
  [GROUND.lake, "A lake is open only in frost."],
  [GROUND.ford, "A ford is open only in frost."],
] as const;

function describeGates({ rows }: Draft): string {
  const used = rows.join("");
  return GATES.flatMap(([ground, rule]) => (used.includes(ground) ? [rule] : [])).join(" ");
}

function describePatrol({ patrol, railway }: Draft): string {
  const round = patrol.slice(0, 2 * railway.length - 2).map(formatHex);
  return `An armoured train cannot be harmed. During your turns 1 to ${round.length} it stands on ${round.join(" then ")}, and so on round again. A move ends next to it, and if your tank ends a turn there without having won, it is destroyed. Otherwise the train moves on.`;
}

export function describeOutlooks(outlooks: readonly Outlook[]): string[] {
  const warning =
    "The weather is against you: if one of its two courses would defeat you, that is the one that comes. So keep a way to win whatever each report may say. The game is lost on the first turn that you have none.";
  return outlooks.length > 0 ? [warning, ...outlooks.map(describeOutlook)] : [];
}

function describeOutlook({ told, from, either, or }: Outlook): string {
  return `The weather of turns ${from}-${from + either.length - 1} will be either (${formatSpells(either, from)}) or (${formatSpells(or, from)}). A report on turn ${told} says which, once only.`;
}

export function describeReport({ from, either }: Outlook, weather: OperationWeather[]): string {
  return `The weather will be ${formatSpells(weather.slice(from - 1, from - 1 + either.length), from)}.`;
}

/** `rain on turns 4-6, fair on turn 7` */
function formatSpells(weather: OperationWeather[], from: number): string {
  const starts = weather.flatMap((each, index) => (each === weather[index - 1] ? [] : [index]));
  const spells = starts.map((start, index) => {
    const end = (starts[index + 1] ?? weather.length) - 1;
    const turns = end > start ? `turns ${from + start}-${from + end}` : `turn ${from + start}`;
    return `${weather[start]} on ${turns}`;
  });
  return spells.join(", ");
}
