/** Finds the refused orders in a transcript. A call stops at its first, so it has at most one. */
import type { GameRecord, Hex, Order, Position } from "@lgeneral-bench/client";
import { isRecord } from "@lgeneral-bench/core";
import { readOrders } from "@lgeneral-bench/env/internal";
import type { TranscriptEntry } from "@lgeneral-bench/harness/transcript";
import { sameHex } from "@lgeneral-bench/scenarios";

export interface RefusedOrder {
  /** Null if the call could not be read as orders. */
  action: Order | null;
  before: Position;
  code: string;
  /** The side could not have known, so it is not an illegal order. */
  unseen: boolean;
}

/** Over REST a list can hold good orders before a malformed one, so each is read by itself. */
function ordersOf(args: unknown): (Order | null)[] {
  const read = (value: unknown): Order[] | undefined => {
    try {
      return readOrders(value);
    } catch {
      return undefined;
    }
  };
  const list = isRecord(args) && Array.isArray(args.actions) ? args.actions : [];
  return read(args) ?? list.map((order) => read({ actions: [order] })?.[0] ?? null);
}

/** The first order that was neither played nor skipped, as an attack on a beaten target is. */
function firstUnplayed(asked: (Order | null)[], played: Order[], now: Position): Order | null {
  const struck: Hex[] = [];
  const isGone = (hex: Hex): boolean =>
    struck.some((each) => sameHex(each, hex)) &&
    !now.units.some(({ at, side }) => side !== now.viewer && sameHex(at, hex));
  let count = 0;
  for (const order of asked) {
    const next = played[count];
    if (order?.type !== "attack") {
      if (!next) return order;
      count++;
    } else if (
      next?.type === "attack" &&
      sameHex(next.unit, order.unit) &&
      sameHex(next.target, order.target)
    ) {
      struck.push(order.target);
      count++;
    } else if (!next && !isGone(order.target)) return order;
  }
  return null;
}

/** `entries` are one side's, and `positions` its view after each number of steps. */
export function refusedOrders(
  entries: readonly TranscriptEntry[],
  record: GameRecord,
  positions: readonly Position[],
): RefusedOrder[] {
  const refused: RefusedOrder[] = [];
  let call: Extract<TranscriptEntry, { type: "call" }> | undefined;
  for (const entry of entries) {
    if (entry.type === "call") call = entry;
    const before = positions[entry.step];
    if (entry.type !== "result" || !entry.refusal || !call || !before) continue;
    const played = record.steps.slice(call.step, entry.step).map(({ action }) => action);
    const wasRead =
      !call.unplayable && !["bad_arguments", "unknown_tool"].includes(entry.refusal.code);
    const action = wasRead ? firstUnplayed(ordersOf(call.arguments), played, before) : null;
    refused.push({ action, before, ...entry.refusal });
  }
  return refused;
}
