/** A side that read no text: its record is played again, with its orders given as a model's calls. */
import type { GameRecord, RecordStep } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import { Referee, Seat, turnNumber } from "@lgeneral-bench/env/internal";
import { type Match, sharedPool } from "@lgeneral-bench/launcher";
import { type Scenario, sameHex } from "@lgeneral-bench/scenarios";
import { type Chat, type ChatMessage, chatCall, chatOf, toolMessage } from "./chat.js";

export async function replayedChats({ header, steps }: GameRecord, side: string): Promise<Chat[]> {
  const scenario = header.scenario as unknown as Scenario;
  const controls = Object.fromEntries(scenario.sides.map(({ id }) => [id, "remote"]));
  const match = await sharedPool().start({ scenario, controls, seed: header.seed });
  try {
    const seat = await Seat.take({ match, scenario, side });
    const chats: Chat[] = [];
    for (const turn of splitAfter(steps, ({ action }) => action.type === "end_turn")) {
      if (turn[0]?.side === side) chats.push(await playTurn(seat, turn));
      else await Promise.all(turn.map((step) => playOrder(match, step)));
    }
    if (match.steps !== steps.length) throw mismatch();
    return chats;
  } finally {
    await match.close();
  }
}

async function playOrder(match: Match, { side, action }: RecordStep): Promise<void> {
  if ((await match.client(side).act(action)).error) throw mismatch();
}

async function playTurn(seat: Seat, steps: readonly RecordStep[]): Promise<Chat> {
  await seat.catchUp();
  const number = turnNumber(seat.state);
  const referee = new Referee(seat, { number, units: 0, limits: false });
  const messages: ChatMessage[] = [{ role: "user", content: seat.opening() }];
  const play = async (name: string, args: object, orders: number): Promise<void> => {
    const call = chatCall((messages.length + 1) / 2, name, args);
    const result = await referee.answer(call.function);
    if (result.orders !== orders) throw mismatch();
    messages.push({ role: "assistant", content: "", tool_calls: [call] });
    messages.push(toolMessage(call, result.text));
  };
  const orders = steps.filter(({ action }) => action.type !== "end_turn");
  for (const list of splitAfter(orders, teaches))
    await play("act", { actions: list.map(({ action }) => action) }, list.length);
  if (orders.length < steps.length) {
    await play("end_turn", {}, 1);
    await seat.endTurn();
  }
  return chatOf(number, seat, messages);
}

/**
 * Whether the player learnt something from the order that its next one may rest on: how the dice
 * fell, or what lay out of sight and in its way. A call ends there, or it would seem to know these beforehand.
 */
function teaches({ side, action, views }: RecordStep): boolean {
  const { events = [], units = [], seen } = views[side] ?? {};
  return (
    seen !== undefined ||
    (action.type === "move" && !units.some(({ at }) => sameHex(at, action.to))) ||
    units.some((unit) => unit.side !== side) ||
    events.some(({ type }) => type !== "move" && type !== "supply" && type !== "deploy")
  );
}

function splitAfter<T>(items: readonly T[], isLast: (item: T) => boolean): T[][] {
  const parts: T[][] = [[]];
  for (const item of items) {
    parts.at(-1)?.push(item);
    if (isLast(item)) parts.push([]);
  }
  return parts.filter((part) => part.length > 0);
}

function mismatch(): CodedError {
  const message = "A record does not replay under these rules. `verify` tells which, and why.";
  return new CodedError("bad_record", message);
}
