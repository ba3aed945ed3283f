/** A model's reply as the calls to play, and what the model is told of them. */
import { isRecord, isTooDeep, TOO_DEEP, usageError } from "@lgeneral-bench/core";
import type { TurnEnding } from "@lgeneral-bench/scorer/internal";
import { excerpt, valueText } from "./arguments.js";
import type { Call, CallResult } from "./calls.js";
import { MAX_CALLS, readReply, TOO_MANY_CALLS } from "./reply/index.js";
import { joinParts } from "./text/legend.js";
import { TOOL_NAMES } from "./tools.js";

export interface Reply {
  text?: string;
  /** Without these, calls are looked for in `text`, in the notations that models write. */
  calls?: readonly Call[];
  /** `length`: it was cut off at the output limit, and is not played. The default is `done`. */
  stop?: "done" | "length" | "refusal";
}

export interface Answer {
  text: string;
  refused: boolean;
  /** Set if the turn has ended. */
  ending?: TurnEnding;
}

/** `text` is all of the answers, and then the reminder. */
export interface ReplyAnswer extends Answer {
  /** One for each call. */
  answers: Answer[];
  /** For a reply with no call, or after several that changed nothing. */
  reminder?: string;
}

/** What a call gets that comes after the end of its turn. */
export const TURN_OVER: Readonly<Answer> = { text: "The turn is over.", refused: true };

const CUT_OFF = "Not played, because your reply was cut off at the output limit. Send it again.";

/** A call that is safe to store and to play. */
export function checkedCall({ name, arguments: args = {}, unplayable }: Call): Call {
  if (isTooDeep(args)) return unplayableCall(name, "bad_arguments", TOO_DEEP);
  return { name: valueText(name), arguments: args, unplayable };
}

export function callsOf(reply: Reply): Call[] {
  const { text = "", calls, stop } = reply;
  if (typeof text !== "string" || (calls && !isListOfRecords(calls))) throw badReply(reply);
  const all =
    calls?.map(checkedCall) ??
    readReply(text, TOOL_NAMES).calls.map((call) =>
      call.error ? unplayableCall(call.name, "bad_arguments", call.error) : checkedCall(call),
    );
  const extra = all.splice(MAX_CALLS)[0];
  if (extra) all.push(unplayableCall(extra.name, "bad_arguments", TOO_MANY_CALLS));
  return stop === "length" ? all.map(({ name }) => unplayableCall(name, "cut_off", CUT_OFF)) : all;
}

export function asReply(given: string | Reply): Reply {
  if (typeof given === "string") return { text: given };
  if (!isRecord(given)) throw badReply(given);
  return given;
}

export function answerOf({ text, refusal }: CallResult, ending: TurnEnding | undefined): Answer {
  const refused = refusal !== undefined;
  return ending ? { text, refused, ending } : { text, refused };
}

export function replyAnswer(
  answers: Answer[],
  reminder?: string,
  ending?: TurnEnding,
): ReplyAnswer {
  return {
    text: joinParts("\n", [...answers.map(({ text }) => text), reminder]),
    refused: answers.length === 0 || answers.some(({ refused }) => refused),
    answers,
    ...(reminder && { reminder }),
    ...(ending && { ending }),
  };
}

/** For one long conversation: an answer that ended the turn, and then what comes next. */
export function carryOn({ text, ending }: Answer, opening: string): string {
  const isForced = ending !== undefined && ending !== "end_turn";
  const told = joinParts("\n", [text, isForced && `Your turn was ended for you (${ending}).`]);
  return joinParts("\n\n", [told, opening]);
}

function isListOfRecords(value: unknown): boolean {
  return Array.isArray(value) && value.every(isRecord);
}

function unplayableCall(name: string, code: string, text: string): Call {
  return { name: valueText(name), arguments: null, unplayable: { code, text } };
}

function badReply(given: unknown): Error {
  const shown = isTooDeep(given) ? "nested too deep" : excerpt(given);
  const message = `A reply is a text, or {text, calls} with calls such as {name, arguments}. This one is ${shown}.`;
  return usageError("bad_reply", message);
}
