/** A side's view as compact text, and the message that opens a turn. */
import type { Flag, GameEvent, Hex, OwnUnit, Purchase, State, Unit } from "@lgeneral-bench/client";
import { formatHex } from "@lgeneral-bench/scenarios";
import { formatHexSet } from "./hexes.js";
import { canBuy, joinParts, type Legend, oneLine, typeLabel } from "./legend.js";
import { allegiance, formatEvents, formatResult } from "./news.js";
import { formatSpans } from "./spans.js";
import { formatNewTypes, formatOwnUnit, formatReserve, formatUnit, typesOf } from "./units.js";

/** Own units' lines that are longer than this in all give reach only as a distance. */
const MAX_UNIT_CHARACTERS = 4000;

export interface Opening {
  state: State;
  news: readonly GameEvent[];
  notes: string;
  /** Some of this turn's orders have been played already. */
  underWay: boolean;
}

export function formatOpening(legend: Legend, { state, news, notes, underWay }: Opening): string {
  const since = section("Since your last turn:", formatEvents(legend, news));
  if (state.result) return joinParts("\n", [since, formatResult(legend, state.result)]);
  return joinParts("\n", [
    notes && `Your notes:\n${notes}\n`,
    since,
    underWay && "This turn is under way: the orders you gave in it stand.",
    formatState(legend, state),
  ]);
}

export function formatState(legend: Legend, state: State): string {
  const { units, allies, enemies, reserve } = state;
  const zone = units.find((unit) => unit.placements?.ground.length)?.placements;
  return joinParts("\n", [
    formatProgress(legend, state),
    formatForecast(legend, state),
    ...(state.news ?? []).map(({ text }) => `Report, told only this turn: ${oneLine(text)}`),
    section("Your units:", formatOwnUnits(legend, units)) || "You have no units.",
    zone && `Deployment zone: ${formatHexSet(zone.ground)}`,
    unitSection(legend, "Allied units:", allies),
    unitSection(legend, "Enemies:", enemies) || "No enemy in sight.",
    formatFlags(legend, state),
    section("Reserve:", formatReserve(legend, reserve)),
    formatPurchases(legend, state.purchases),
    legend.described.size < legend.types.size &&
      section(
        "Other unit types:",
        formatNewTypes(legend, typesOf([...units, ...allies, ...enemies, ...reserve])),
      ),
  ]);
}

export function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `${title}\n${lines.join("\n")}` : "";
}

/** For units that are not the side's own. */
export function unitSection(legend: Legend, title: string, units: readonly Unit[]): string {
  const lines = units.map((unit) => formatUnit(legend, unit));
  return section(title, lines);
}

export function formatOwnUnits(legend: Legend, units: readonly OwnUnit[]): string[] {
  const lines = units.map((unit) => formatOwnUnit(legend, unit, "normal"));
  const size = lines.reduce((sum, line) => sum + line.length, 0);
  return size <= MAX_UNIT_CHARACTERS
    ? lines
    : units.map((unit) => formatOwnUnit(legend, unit, "summary"));
}

function formatProgress(legend: Legend, state: State): string {
  if (state.result) return formatResult(legend, state.result);
  const { air = 0, sea = 0 } = state.free_transports ?? {};
  return joinParts(" ", [
    state.phase === "deployment" ? "Deployment turn." : `Turn ${state.turn} of ${state.turns}.`,
    legend.scenario.weather_types.length > 1 && formatWeather(legend, state),
    canBuy(legend) && formatMeans(legend, state),
    air + sea > 0 && `Free transports: ${air} air, ${sea} sea.`,
  ]);
}

/** The weather changes as a turn begins, so for the side that moves last, before the enemy replies. */
function formatWeather({ scenario, side }: Legend, { weather, next_weather }: State): string {
  const isLast = scenario.sides.at(-1)?.id === side;
  const when = isLast ? "for the enemy's reply and your next turn" : "next turn";
  return `Weather ${joinParts(`, ${when} `, [weather, next_weather])}.`;
}

/** Prestige, and the unit limit, which bars a purchase whatever the prestige. */
export function formatMeans(
  { scenario, side }: Legend,
  { prestige, units, reserve }: State,
): string {
  const limit = scenario.sides.find(({ id }) => id === side)?.unit_limit;
  const count = units.length + reserve.length;
  const full = limit && count >= limit ? ", so you can buy none" : "";
  return `Prestige ${prestige}.${limit ? ` Units ${count} of ${limit}${full}.` : ""}`;
}

/** From the turn after next, as far as it has been told. What a report told is not repeated. */
function formatForecast({ scenario }: Legend, { forecast = [], turn }: State): string {
  const hidden = (at: number): string => {
    const outlook = scenario.operation?.outlooks.findLast(({ from }) => from <= at);
    return outlook && outlook.told <= turn ? "as reported" : "unknown";
  };
  const later = forecast
    .slice(turn + 1)
    .map((weather, index) => weather ?? hidden(turn + 2 + index));
  return later.length > 0 ? `Forecast: ${formatSpans(later, turn + 2)}` : "";
}

function formatFlags(legend: Legend, state: State): string {
  const mark = ({ at, objective, damaged }: Flag): string =>
    joinParts("", [
      formatHex(at),
      objective && "*",
      !isSeen(state, at) && "?",
      damaged && "(bombed)",
    ]);
  const groups = ["your", "allied", "enemy", "neutral"].map((whose) => {
    const held = state.flags.filter((flag) => allegiance(legend, flag.owner) === whose);
    return held.length > 0 && `${whose} ${held.map(mark).join(" ")}`;
  });
  return state.flags.length > 0 ? `Flags: ${joinParts("; ", groups)}` : "";
}

export function isSeen({ seen }: State, [x, y]: Hex): boolean {
  return seen[y]?.[x] === "1";
}

export function formatPurchases(legend: Legend, purchases: readonly Purchase[]): string {
  if (purchases.length === 0) return "";
  const offers = purchases.map(
    ({ unit_type, cost, transports }) =>
      `${typeLabel(legend, unit_type)} ${cost}${transports.length > 0 ? "+" : ""}`,
  );
  const transports = purchases.flatMap((purchase) => purchase.transports);
  const extras = new Set(transports.map(({ type, cost }) => `${typeLabel(legend, type)} ${cost}`));
  return joinParts("; ", [
    `For sale: ${offers.join(", ")}`,
    extras.size > 0 && `+ may add a transport: ${[...extras].join(", ")}`,
  ]);
}
