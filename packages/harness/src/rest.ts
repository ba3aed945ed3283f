/** The REST API as a turn serves it: orders are counted, limited and stored like any agent's calls. */
import type { ActionReply, ActResult, Order, Refusal } from "@lgeneral-bench/client";
import { CodedError, tryParse } from "@lgeneral-bench/core";
import { judgeOrders, type Play } from "@lgeneral-bench/env/internal";
import { REST_CALL, type TurnPlay } from "./turn-play.js";

export interface RestAnswer {
  status: number;
  body: string;
}

const IMAGINED = /^\/imagine(d(\/\w+)+)?$/;
export const WHAT_TO_POST =
  "POST to /action, /imagine, /tools/get_state, /tools/act or /tools/end_turn.";
const TEXT_ONLY =
  "This game's variant hides odds or moves, and the JSON would show them. Play it with the text tools.";

export function restFailure(status: number, code: Refusal["code"], message: string): RestAnswer {
  return { status, body: JSON.stringify({ error: { code, message } }) };
}

export async function request(
  play: TurnPlay,
  method: string,
  path: string,
  body = "",
): Promise<RestAnswer> {
  const { match, side, legend } = play.side.seat;
  const { pathname, search } = new URL(path, "http://game");
  const isHidden = legend.variant.odds || legend.variant.moves;
  if (isHidden && !["/healthz", "/openapi.json", "/scenario"].includes(pathname))
    return restFailure(403, "forbidden_order", TEXT_ONLY);
  if (method === "POST" && pathname === "/action") return giveOrders(play, body);
  // No other spelling of a path may reach the real game's orders uncounted.
  if (method !== "GET" && !IMAGINED.test(pathname))
    return restFailure(404, "not_found", WHAT_TO_POST);
  return match.request(side, method, pathname + search, body);
}

async function giveOrders(play: TurnPlay, text: string): Promise<RestAnswer> {
  const body = (tryParse(text) ?? text) as { actions?: unknown };
  const orders = (Array.isArray(body.actions) ? body.actions : [body]) as Order[];
  // Whatever follows an end_turn belongs to a turn that has not been opened.
  const end = orders.findIndex((each) => each?.type === "end_turn");
  const sent = end >= 0 && orders.splice(end + 1).length > 0 ? JSON.stringify(body) : text;

  let answer = restFailure(409, "not_your_turn", "The turn is over.");
  const forward: Play = async (_call, { seat, plan }) => {
    answer = await seat.match.request(seat.side, "POST", "/action", sent);
    if (answer.status >= 500) throw new CodedError("engine_failed", answer.body);
    const reply = JSON.parse(answer.body) as ActionReply | { error: Refusal };
    const result: ActResult = "error" in reply ? reply : { data: reply };
    const done = result.data?.done ?? 0;
    if (end >= 0 && done > end) seat.news = [];
    await seat.catchUp();
    const summary =
      (result.error ?? result.data.stopped?.error)?.message ??
      `${done} of ${orders.length} played.`;
    return { text: summary, ...judgeOrders(orders, result, plan, seat) };
  };
  await play.inOrder(() => play.play({ name: REST_CALL, arguments: body }, true, forward));
  return answer;
}
