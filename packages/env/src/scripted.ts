/**
 * A stand-in for a model. It reads only the text that a model is shown, and plays each turn in two
 * calls: an `act` that attacks what it can and closes on the enemy, and then `end_turn`.
 */
import type { Hex, Layer, Order } from "@lgeneral-bench/client";
import { formatHex, hexDistance } from "@lgeneral-bench/scenarios";
import { parseHexSet } from "./text/hexes.js";

export interface ScriptedMessage {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
}

export interface ScriptedCall {
  name: "act" | "end_turn";
  arguments: Record<string, unknown>;
}

interface Piece {
  at: Hex;
  layer: Layer;
  type: string;
  strength: number;
  line: string;
}

interface Field {
  /** Every text so far, which holds the lines of the unit types. */
  text: string;
  enemies: Piece[];
  /** Objectives that the enemy holds, and those that the player does. */
  goals: Hex[];
  homes: Hex[];
  /** Places that an earlier order of this list moves to. */
  taken: Set<string>;
}

export function scriptedReply(messages: readonly ScriptedMessage[]): ScriptedCall {
  const at = messages.findLastIndex(
    ({ role, text }) => role !== "assistant" && /^Turn \d+ of \d+\./m.test(text),
  );
  const state = messages[at]?.text ?? "";
  const hasActed = messages.slice(at).some(({ role }) => role === "assistant");
  const actions = hasActed ? [] : planTurn(state, messages.map(({ text }) => text).join("\n"));
  if (actions.length > 0) return { name: "act", arguments: { actions } };
  return {
    name: "end_turn",
    arguments: { notes: "Hold our objectives, close on the enemy's, and attack at good odds." },
  };
}

function planTurn(state: string, text: string): Order[] {
  const objectives = (whose: string): Hex[] => {
    const list = new RegExp(`^Flags:.*?${whose} ([^;\\n]*)`, "m").exec(state)?.[1] ?? "";
    return [...list.matchAll(/(\d+),(\d+)\*/g)].map(([, x, y]) => [Number(x), Number(y)]);
  };
  const field = {
    text,
    enemies: readPieces(state, "Enemies:"),
    goals: objectives("enemy"),
    homes: objectives("your"),
    taken: new Set<string>(),
  };
  const plans = readPieces(state, "Your units:").map((unit) => planUnit(unit, field));
  // Orders that the state offers come first, because a move may stop the list.
  const moves = (plan: Order[]): number => Number(plan[0]?.type === "move");
  return plans.sort((a, b) => moves(a) - moves(b)).flat();
}

function readPieces(state: string, title: string): Piece[] {
  const pieces: Piece[] = [];
  const lines = state.split("\n");
  const from = lines.lastIndexOf(title);
  for (const line of from < 0 ? [] : lines.slice(from + 1)) {
    const [, x, y, air, type = "", strength] = /^(\d+),(\d+)( air)? (\S+) s(\d+)/.exec(line) ?? [];
    if (!strength) break;
    pieces.push({
      at: [Number(x), Number(y)],
      layer: air ? "air" : "ground",
      type,
      strength: Number(strength),
      line,
    });
  }
  return pieces;
}

function planUnit(unit: Piece, field: Field): Order[] {
  const self = { unit: unit.at, layer: unit.layer };
  const offers = [...unit.line.matchAll(/(\d+),(\d+)( air)? kill(\d+) lose(\d+)/g)].map(
    ([, x, y, air, kills, losses]) => ({
      target: [Number(x), Number(y)] as Hex,
      target_layer: air ? ("air" as const) : ("ground" as const),
      gain: Number(kills) - Number(losses),
    }),
  );
  const best = lowest(offers, ({ gain }) => -gain);
  if (best && best.gain >= 0)
    return [{ type: "attack", ...self, target: best.target, target_layer: best.target_layer }];
  const isEmpty = / (ammo0|fuel[0-3])\b/.test(unit.line);
  if (isEmpty && /\| supply\b/.test(unit.line)) return [{ type: "supply", ...self }];
  const guards = field.homes.some((home) => hexDistance(home, unit.at) === 0);
  return guards || isEmpty || offers.length > 0 || unit.layer === "air" ? [] : advance(unit, field);
}

/** Steps onto a free objective, or up to the weakest enemy in reach, or towards the nearest goal. */
function advance(unit: Piece, field: Field): Order[] {
  const reach = parseHexSet(/\| move ([^|]*)/.exec(unit.line)?.[1] ?? "").filter(
    (hex) => !field.taken.has(formatHex(hex)),
  );
  const ground = field.enemies.filter(({ layer }) => layer === "ground");
  const aims = [...field.goals, ...ground.map(({ at }) => at)];
  const traits = typeLine(field, unit.type);
  const range = Number(/ range(\d+)/.exec(traits)?.[1] ?? 1);
  const gap = (hex: Hex): number =>
    Math.min(...aims.map((aim) => Math.abs(hexDistance(hex, aim) - range)));
  const isGoal = (hex: Hex): boolean => field.goals.some((goal) => hexDistance(goal, hex) === 0);
  const to = reach.find(isGoal) ?? lowest(reach, gap);
  if (!to || (!isGoal(to) && gap(to) >= gap(unit.at))) return [];
  field.taken.add(formatHex(to));
  const move: Order = { type: "move", unit: unit.at, layer: "ground", to };
  const adjacent = ground.filter(
    (enemy) => hexDistance(enemy.at, to) === 1 && enemy.strength <= unit.strength,
  );
  const victim = lowest(adjacent, ({ strength }) => strength);
  // The first two attack values are those against ground targets.
  const canFire = / att[1-9]\d*\/[1-9]/.test(traits) && !traits.includes("attack_first");
  if (!victim || !canFire) return [move];
  return [
    move,
    { type: "attack", unit: to, layer: "ground", target: victim.at, target_layer: "ground" },
  ];
}

function typeLine({ text }: Field, type: string): string {
  return (
    text.split("\n").find((line) => line.includes(" att") && line.split(/[: ]/, 1)[0] === type) ??
    ""
  );
}

/** The first of the items with the lowest cost. */
function lowest<T>(items: readonly T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}
