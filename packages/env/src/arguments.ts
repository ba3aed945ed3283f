/**
 * Reads the arguments of a tool call. Models quote numbers, wrap lists in strings and use a near
 * name for a field. What can mean only one thing is read; the rest gets a message saying what to send.
 */
import type { Hex, Layer, Order } from "@lgeneral-bench/client";
import { isRecord, tryParse } from "@lgeneral-bench/core";

export class BadArguments extends Error {}

type Fields = Record<string, unknown>;
type OrderType = Order["type"];

/** The fields of each order. A `?` marks an optional one. */
export const ORDER_FIELDS = {
  move: ["unit", "to", "layer?"],
  attack: ["unit", "target", "layer?", "target_layer?"],
  supply: ["unit", "layer?"],
  purchase: ["unit_type", "transport?"],
  refund: ["id"],
  deploy: ["id", "to", "to_layer?"],
  redeploy: ["unit", "to", "layer?", "to_layer?"],
  merge: ["unit", "target", "layer?", "target_layer?"],
  split: ["unit", "to", "strength", "layer?"],
  disband: ["unit", "layer?"],
  bomb: ["unit", "layer?"],
  embark_sea: ["unit", "to", "layer?"],
  debark_sea: ["unit", "to", "layer?"],
  embark_air: ["unit", "layer?"],
  debark_air: ["unit", "layer?"],
  drop: ["unit", "to", "layer?"],
  end_turn: [],
} as const satisfies Record<OrderType, readonly string[]>;

export const ORDER_TYPES = Object.keys(ORDER_FIELDS).filter((type) => type !== "end_turn");

const TYPE_SYNONYMS = new Map([
  ["ride", "move"],
  ["buy", "purchase"],
  ["resupply", "supply"],
]);

/** Other names for a field, tried only when its own is absent. */
const FIELD_SYNONYMS: Record<string, readonly string[]> = {
  type: ["action", "order", "kind"],
  unit: ["from", "at", "attacker"],
  to: ["destination", "target"],
  target: ["to", "defender"],
  actions: ["orders", "action"],
};

const HEX = { read: readHex, wanted: "a hex [x,y]" };
const LAYER = { read: readLayer, wanted: '"ground" or "air"' };
const NUMBER = { read: readNumber, wanted: "a whole number" };
const NAME = { read: readName, wanted: "the id of a unit type" };
const FIELD_KINDS = {
  unit: HEX,
  to: HEX,
  target: HEX,
  area: HEX,
  layer: LAYER,
  target_layer: LAYER,
  to_layer: LAYER,
  id: NUMBER,
  strength: NUMBER,
  radius: NUMBER,
  until: NUMBER,
  unit_type: NAME,
  transport: NAME,
};
type FieldName = keyof typeof FIELD_KINDS;

const MAX_ORDERS = 1000;
export const MAX_NOTES = 2000;

export interface StateQuery {
  unit?: Hex;
  area?: Hex;
  radius?: number;
}

export function readStateQuery(args: unknown): StateQuery {
  const { unit, area, radius } = asFields(args) ?? {};
  return readFields({ unit, area, radius }, ["unit?", "area?", "radius?"], "get_state");
}

/** `undefined` leaves the earlier notes standing. */
export function readNotes(args: unknown): string | undefined {
  const fields = asFields(args);
  const notes = fields ? (fields.notes ?? fields.note) : args;
  if (notes === undefined || notes === null) return undefined;
  const lines = [notes]
    .flat()
    .map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  // The cut must not split a surrogate pair, which servers reject.
  return lines
    .join("\n")
    .slice(0, MAX_NOTES)
    .replace(/[\uD800-\uDBFF]$/, "")
    .trim();
}

/** The turn that `end_turn` waits for, if any. */
export function readUntil(args: unknown): number | undefined {
  return readFields(asFields(args) ?? {}, ["until?"], "end_turn").until as number | undefined;
}

/** Whether a call is one of a tool that could read its arguments, legal or not. */
export function isReadable({
  name,
  arguments: args,
}: {
  name: string;
  arguments: unknown;
}): boolean {
  const readers = { get_state: readStateQuery, act: readOrders, end_turn: readUntil };
  const read = Object.entries(readers).find(([tool]) => tool === name)?.[1];
  try {
    read?.(args);
    return read !== undefined;
  } catch (error) {
    if (error instanceof BadArguments) return false;
    throw error;
  }
}

/** Only the last order may be `end_turn`. */
export function readOrders(args: unknown): Order[] {
  const fields = asFields(args);
  const isOrder =
    fields && fields.actions == null && orderType(field(fields, "type")) !== undefined;
  const given = unwrap(fields && !isOrder ? field(fields, "actions") : args);
  const list = asFields(given) ? [given] : given;
  if (!Array.isArray(list) || list.length === 0) {
    throw new BadArguments(
      'act needs "actions", a list of orders such as {"actions":[{"type":"move","unit":[3,4],"to":[4,4]}]}. To give no order, call end_turn.',
    );
  }
  if (list.length > MAX_ORDERS) throw new BadArguments(`Give at most ${MAX_ORDERS} orders a call.`);
  const orders = list.map((order, index) => readOrder(order, `Order ${index + 1}`));
  if (orders.slice(0, -1).some((order) => order.type === "end_turn")) {
    throw new BadArguments("No order can follow end_turn.");
  }
  return orders;
}

function readOrder(value: unknown, place: string): Order {
  const fields = asFields(value);
  const type = fields && orderType(field(fields, "type"));
  if (!fields || !type) {
    const types = ORDER_TYPES.join(", ");
    throw new BadArguments(`${place}, ${excerpt(value)}, needs a "type", one of: ${types}.`);
  }
  // "Move there and attack that" in one order: dropping either half would be a guess.
  if (type === "move" || type === "attack") {
    const [to, target] = [readHex(fields.to), readHex(fields.target)];
    const isReal = (hex?: Hex): boolean => hex !== undefined && hex[0] > 0;
    if (isReal(to) && isReal(target) && `${to}` !== `${target}`) {
      throw new BadArguments(
        `${place} has both "to" and "target". Give a move, then an attack from the new hex.`,
      );
    }
  }
  return { type, ...readFields(fields, ORDER_FIELDS[type], `${place} (${type})`) } as Order;
}

function readFields(fields: Fields, names: readonly string[], place: string): Fields {
  const read: Fields = {};
  for (const marked of names) {
    const name = marked.replace("?", "") as FieldName;
    const given = field(fields, name);
    if (given === undefined && marked !== name) continue;
    const kind = FIELD_KINDS[name];
    read[name] = kind.read(given);
    if (read[name] !== undefined) continue;
    const found = given === undefined ? "is missing" : `is ${excerpt(given)}`;
    throw new BadArguments(`${place}: "${name}" ${found}, and must be ${kind.wanted}.`);
  }
  return read;
}

/** Null, `""` and `[]` are how a model that must fill every field leaves one out. */
function field(fields: Fields, name: string): unknown {
  if (isGiven(fields[name])) return fields[name];
  return FIELD_SYNONYMS[name]?.map((key) => fields[key]).find(isGiven);
}

function isGiven(value: unknown): boolean {
  return value != null && (value as { length?: number }).length !== 0;
}

function orderType(value: unknown): OrderType | undefined {
  if (typeof value !== "string") return undefined;
  const word = value.trim().toLowerCase().replace(/[ -]/g, "_");
  const type = TYPE_SYNONYMS.get(word) ?? word;
  return Object.hasOwn(ORDER_FIELDS, type) ? (type as OrderType) : undefined;
}

function readHex(value: unknown): Hex | undefined {
  if (typeof value === "string") {
    const match = /^[\s[(]*"?(\d+)"?\s*[,\s]\s*"?(\d+)"?[\s\])]*$/.exec(value.slice(0, 40));
    if (match) return readHex(match.slice(1));
  }
  const fields = asFields(value);
  const pair = fields ? [fields.x, fields.y] : value;
  if (!Array.isArray(pair)) return undefined;
  if (pair.length === 1) return readHex(pair[0]);
  const [x, y] = pair.map(readNumber);
  return pair.length === 2 && x !== undefined && y !== undefined ? [x, y] : undefined;
}

function readNumber(value: unknown): number | undefined {
  const isNumeral = typeof value === "string" && /^\s*[#+-]?\d+(\.0*)?\s*$/.test(value);
  const number = isNumeral ? Number(value.replace("#", "")) : value;
  return Number.isInteger(number) && Math.abs(number as number) < 2 ** 31
    ? (number as number)
    : undefined;
}

function readLayer(value: unknown): Layer | undefined {
  const word = typeof value === "string" ? value.trim().toLowerCase() : "";
  if (word === "air") return "air";
  return ["ground", "surface", "land", "sea"].includes(word) ? "ground" : undefined;
}

function readName(value: unknown): string | undefined {
  const name = typeof value === "string" || typeof value === "number" ? `${value}`.trim() : "";
  return /^[^\p{C}]{1,80}$/u.test(name) ? name : undefined;
}

function asFields(value: unknown): Fields | undefined {
  const inner = unwrap(value);
  return isRecord(inner) ? inner : undefined;
}

/** The value that a string of JSON holds; anything else as it is. */
function unwrap(value: unknown): unknown {
  const inner = typeof value === "string" ? tryParse(value) : undefined;
  return inner === undefined ? value : unwrap(inner);
}

/** Any JSON as text. `String` throws on an object that has a key `toString`, and hides what others hold. */
export function valueText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function excerpt(value: unknown): string {
  const characters = [...(JSON.stringify(value) ?? "nothing").slice(0, 200)];
  return characters.length > 80 ? `${characters.slice(0, 80).join("")}...` : characters.join("");
}
