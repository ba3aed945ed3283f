/** Plays one tool call against a seat, and words the answer. */
import type { ActResult, Order } from "@lgeneral-bench/client";
import type { TurnEnding } from "@lgeneral-bench/scorer/internal";
import {
  BadArguments,
  excerpt,
  readNotes,
  readOrders,
  readStateQuery,
  readUntil,
} from "./arguments.js";
import { type Foresight, wasUnforeseeable } from "./foresight.js";
import type { Seat } from "./seat.js";
import { formatAnswer, type OrdersPlayed } from "./text/answer.js";
import { findTypeId, type Legend } from "./text/legend.js";
import { formatQuery } from "./text/query.js";

export interface Call {
  name: string;
  arguments?: unknown;
  /** Why the call cannot be played whatever it asks, as when its reply was cut off. */
  unplayable?: { code: string; text: string };
}

export interface CallResult {
  text: string;
  /** How many orders were accepted. */
  orders: number;
  /** `unseen`: the player could not have known, so it is not an illegal order. */
  refusal?: { code: string; unseen: boolean };
  repeat?: boolean;
  /** The call did not do all that it asked for, so later calls of its reply are held back. */
  cut_short?: boolean;
  ending?: TurnEnding;
  notes?: string;
  /** The turn that the player waits for. */
  until?: number;
}

export interface CallContext {
  seat: Seat;
  plan: Foresight;
  /** An earlier call of the same reply did less than it asked for. */
  held: boolean;
}

const HELD = "Not played, because an earlier call of this reply stopped short. Decide again.";
const TURN_ENDED = "Turn ended.";

export async function playCall(call: Call, context: CallContext): Promise<CallResult> {
  const { name, arguments: args, unplayable } = call;
  const { seat } = context;
  if (unplayable) return refused(unplayable.code, unplayable.text);
  try {
    if (name === "get_state")
      return { text: formatQuery(seat.legend, seat.state, readStateQuery(args)), orders: 0 };
    if (name !== "act" && name !== "end_turn") return refused("unknown_tool", unknownTool(name));
    if (context.held) return { text: HELD, orders: 0 };
    if (name === "act") return await playOrders(readOrders(args), context);
    return endTurn(args, seat);
  } catch (error) {
    if (!(error instanceof BadArguments)) throw error;
    return refused("bad_arguments", `Nothing was played. ${error.message}`);
  }
}

export function unknownTool(name: string): string {
  return `There is no tool ${excerpt(name)}. The only tools are get_state, act and end_turn. Orders go in act.`;
}

function refused(code: string, text: string): CallResult {
  return { text, orders: 0, refusal: { code, unseen: false }, cut_short: true };
}

/** The engine is not told from here: whoever runs the game ends every turn there. */
function endTurn(args: unknown, seat: Seat): CallResult {
  const until = readUntil(args);
  const notes = seat.legend.variant.notes ? undefined : readNotes(args);
  seat.notes = notes ?? seat.notes;
  seat.until = until ?? 0;
  return { text: TURN_ENDED, orders: 1, ending: "end_turn", notes, until };
}

async function playOrders(list: Order[], { seat, plan }: CallContext): Promise<CallResult> {
  const { legend } = seat;
  const orders = list
    .filter((order) => order.type !== "end_turn")
    .map((order) => withTypeIds(legend, order));
  if (orders.length === 0) return { text: TURN_ENDED, orders: 1, ending: "end_turn" };
  const before = seat.state;
  const reply = await seat.act(orders);
  const outcome = outcomeOf(reply);
  const text = formatAnswer(legend, { orders, outcome, before, after: seat.state });
  const result = { text, ...judgeOrders(orders, reply, plan, seat) };
  if (orders.length === list.length || result.ending || outcome.stopped) return result;
  return { text: `${text}\n${TURN_ENDED}`, orders: result.orders + 1, ending: "end_turn" };
}

function withTypeIds(legend: Legend, order: Order): Order {
  if (order.type !== "purchase") return order;
  const transport = order.transport && findTypeId(legend, order.transport);
  return { ...order, unit_type: findTypeId(legend, order.unit_type), transport };
}

/** How far a list of orders got. */
function outcomeOf({ data, error }: ActResult): OrdersPlayed {
  return (
    data ?? { done: 0, skipped: [], events: [], stopped: { index: 0, reason: "refused", error } }
  );
}

/** What a list of orders counts as, once the seat has its outcome. */
export function judgeOrders(
  orders: readonly Order[],
  reply: ActResult,
  plan: Foresight,
  seat: Seat,
): Omit<CallResult, "text"> {
  const { done, skipped, stopped, events } = outcomeOf(reply);
  plan.events.push(...events);
  const result: Omit<CallResult, "text"> = { orders: done - skipped.length };
  if (stopped) result.cut_short = true;
  if (stopped?.error) {
    const { code } = stopped.error;
    const order = orders[stopped.index];
    const unseen =
      plan.events.length > 0 &&
      order !== undefined &&
      wasUnforeseeable(order, code, plan, seat.state);
    result.refusal = { code, unseen };
  }
  if (orders[done - 1]?.type === "end_turn") result.ending = "end_turn";
  else if (seat.state.result) result.ending = "game_over";
  return result;
}
