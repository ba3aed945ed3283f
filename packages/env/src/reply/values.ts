/** Reads the values in a written call: JSON, JSON with slips, and Python's and Gemma's spellings of it. */
import { isRecord, MAX_DEPTH, tryParse } from "@lgeneral-bench/core";
import { jsonrepair } from "jsonrepair";

export interface WrittenCall {
  name: string;
  arguments: Record<string, unknown>;
  /** Set, and `arguments` empty, for a call that cannot be read: the model is told this. */
  error?: string;
  /** Where it stands in the text. */
  start: number;
  end: number;
}

/** Bounds on the work that any text can cause. No real call comes near them. */
const MAX_REPAIRED_LENGTH = 20_000;
export const MAX_UNCLOSED = 16;
export const MAX_CANDIDATES = 2000;

export const UNREADABLE =
  "The call is not complete, valid JSON, so nothing was done. Check its brackets and quotes, and send it again.";

/** What Gemma writes on both sides of a string. */
const GEMMA_QUOTES = ['<|"|>', "<escape>"];
/** Such a string, a JSON string to step over, or a bare key. */
const GEMMA_TOKEN = /(<\|"\|>|<escape>)(.*?)\1|"(?:[^"\\]|\\.)*"|(?<=[{,])(\w+)(?=:)/gs;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "(": ")" };

/** What follows a broken call was planned on its success, so the call takes up the rest of the text. */
export function brokenCall(name: string, start: number, text: string): WrittenCall {
  return { name, arguments: {}, error: UNREADABLE, start, end: text.length };
}

/** Arguments from their text: JSON, JSON inside a string, or JSON with slips such as single quotes. */
export function readArguments(text: string): Record<string, unknown> | undefined {
  const parsed = tryParse(text);
  if (typeof parsed === "string") return readArguments(parsed);
  const bare = text
    .trim()
    .replace(/^```(json)?|```$/g, "")
    .trim();
  if (bare === "" || parsed === null) return {};
  const value = readBracketed(bare);
  return isRecord(value) ? value : undefined;
}

/** An object or a list. Its brackets must all close: a repair must never complete half a call. */
export function readBracketed(text: string): unknown {
  if (!/^[[{]/.test(text)) return undefined;
  const parsed = tryParse(text);
  if (parsed !== undefined || text.length > MAX_REPAIRED_LENGTH) return parsed;
  if (bracketEnd(text, 0) !== text.length) return undefined;
  try {
    const isGemma = GEMMA_QUOTES.some((quote) => text.includes(quote));
    const quoted = isGemma
      ? text.replace(GEMMA_TOKEN, (token, _, inner, key) =>
          (inner ?? key) === undefined ? token : JSON.stringify(inner ?? key),
        )
      : text;
    return tryParse(quoted) ?? tryParse(jsonrepair(quoted));
  } catch {
    return undefined;
  }
}

/** The index after the bracket that closes the one at `start`; -1 if the brackets do not match. */
export function bracketEnd(text: string, start: number): number {
  const closers: string[] = [];
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    const closer = CLOSERS[character];
    if (closer) {
      if (closers.push(closer) > MAX_DEPTH) return -1;
    } else if ("}])".includes(character)) {
      if (closers.pop() !== character) return -1;
      if (closers.length === 0) return at + 1;
    } else if ("\"'<".includes(character)) {
      at = stringEnd(text, at) - 1;
    }
  }
  return -1;
}

/** The index after the string that opens at `start`, or after that one character if none does. */
function stringEnd(text: string, start: number): number {
  const quote = text.charAt(start);
  if (quote === "<") {
    const mark = GEMMA_QUOTES.find((known) => text.startsWith(known, start));
    if (!mark) return start + 1;
    const close = text.indexOf(mark, start + mark.length);
    return close < 0 ? text.length : close + mark.length;
  }
  const isApostrophe = quote === "'" && /\w/.test(text.charAt(start - 1));
  if (isApostrophe) return start + 1;
  let at = start + 1;
  while (at < text.length && text.charAt(at) !== quote) at += text.charAt(at) === "\\" ? 2 : 1;
  return at + 1;
}
