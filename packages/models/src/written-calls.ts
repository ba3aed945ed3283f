/** Finds the tool calls that a model wrote as text, in the notations of the common model families. */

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

type Call = Omit<WrittenCall, "start" | "end">;

/** Bounds on the work that any text can cause. No real call comes near them. */
const MAX_REPAIRED_LENGTH = 20_000;
const MAX_UNCLOSED = 16;
const MAX_CANDIDATES = 2000;

const OBJECT_START = /\{\s{0,200}(["'“}]|\w{1,40}\s?:)/g;
const NAME_KEYS = ["name", "tool", "tool_name", "function"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input"];
const LEADING_NAME = /^\{\s*["']?(?:name|tool)["']?\s*:\s*["']([\w.]+)["']/;
const UNREADABLE =
  "The call is not complete, valid JSON, so nothing was done. Check its brackets and quotes, and send it again.";

/** What stands before bare arguments. */
const HEADERS = [
  /<function=([\w.]+)>\s*$/, // Llama
  /\[TOOL_CALLS\]\s*(\w+)\s*(?:\[ARGS\])?\s*$/, // Mistral
  /(?:<\|channel\|>\w+ )?to=functions\.(\w+)[^{}\n]*$/, // gpt-oss
  /functions\.(\w+):\d+\s*<\|tool_call_argument_begin\|>\s*$/, // Kimi
  /<｜tool▁sep｜>(\w+)\s*(?:```json\s*)?$/, // DeepSeek R1
  /<｜tool▁call▁begin｜>(\w+)<｜tool▁sep｜>\s*$/, // DeepSeek V3
  /<tool_call>\s*(\w+)\s*\(?$/,
];
const FUNCTION_STYLE = /(?:^|\n)[ \t`]*(\w+)\(\s*$/;
const HEADER_LENGTH = 120;

const XML_CALL =
  /<function=([\w.]+)>|<invoke name="([\w.]+)">|<tool_call>\s{0,9}(\w+)(?=\s{0,9}<)/g;
const XML_END = /\s*<\/(?:function|invoke|tool_call)>/y;
const XML_PARAMETER =
  /\s*(?:<parameter(?:=| name=")(\w+)"?>|<arg_key>(\w+)<\/arg_key>\s*<arg_value>)(.*?)<\/(?:parameter|arg_value)>/sy;

/** The calls in `text`, in order. `tools` are the names on offer; a call may name any other too. */
export function findCalls(text: string, tools: readonly string[]): WrittenCall[] {
  const found = [...xmlCalls(text), ...jsonCalls(text, tools)].sort((a, b) => a.start - b.start);
  const calls: WrittenCall[] = [];
  for (const call of found) {
    const last = calls.at(-1);
    // A call that is quoted inside another is only text. Those of one list share their place.
    if (!last || call.start >= last.end || call.start === last.start) calls.push(call);
  }
  return calls;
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
  return bare.startsWith("{") && objectEnd(bare, 0) === bare.length ? readObject(bare) : undefined;
}

/** Only for text whose brackets all close: a repair must never complete half a call. */
function readObject(text: string): Record<string, unknown> | undefined {
  let value = tryParse(text);
  if (value === undefined && text.length <= MAX_REPAIRED_LENGTH) {
    try {
      value = tryParse(jsonrepair(text));
    } catch {
      return undefined;
    }
  }
  return isRecord(value) ? value : undefined;
}

/** The index after the bracket that closes the one at `start`; -1 if the brackets do not match. */
function objectEnd(text: string, start: number): number {
  const closers: string[] = [];
  let quote = "";
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (quote) {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if (character === '"' || (character === "'" && !/\w/.test(text.charAt(at - 1)))) {
      quote = character;
    } else if (character === "{" || character === "[") {
      if (closers.push(character === "{" ? "}" : "]") > MAX_DEPTH) return -1;
    } else if (character === "}" || character === "]") {
      if (closers.pop() !== character) return -1;
      if (closers.length === 0) return at + 1;
    }
  }
  return -1;
}

function* jsonCalls(text: string, tools: readonly string[]): Generator<WrittenCall> {
  const starts = new RegExp(OBJECT_START);
  let unclosed = 0;
  for (let tried = 0; tried < MAX_CANDIDATES && unclosed < MAX_UNCLOSED; tried++) {
    const start = starts.exec(text)?.index;
    if (start === undefined) return;
    const end = objectEnd(text, start);
    const value = end < 0 ? undefined : readObject(text.slice(start, end));
    const header = headerBefore(text, start, tools);
    const wrapped = value ? envelopeCalls(value, tools) : [];
    if (value && header && wrapped.length === 0) yield { ...header, arguments: value, end };
    for (const call of wrapped) yield { ...call, start, end };
    const name = header?.name ?? LEADING_NAME.exec(text.slice(start, start + HEADER_LENGTH))?.[1];
    if (!value && name && tools.includes(name)) {
      // What follows a broken call was planned on its success, so it is not played either.
      yield { name, arguments: {}, error: UNREADABLE, start, end: text.length };
      return;
    }
    if (end < 0) unclosed++;
    starts.lastIndex = end < 0 ? start + 1 : end;
  }
}

function headerBefore(
  text: string,
  at: number,
  tools: readonly string[],
): { name: string; start: number } | undefined {
  const from = Math.max(0, at - HEADER_LENGTH);
  const before = text.slice(from, at);
  const plain = FUNCTION_STYLE.exec(before);
  const matches = HEADERS.map((header) => header.exec(before));
  const match = tools.includes(plain?.[1] ?? "") ? plain : matches.find(Boolean);
  return match?.[1] ? { name: match[1], start: from + match.index } : undefined;
}

/** `{name, arguments}` under its several spellings, alone or in OpenAI's `tool_calls`. */
function envelopeCalls(value: unknown, tools: readonly string[]): Call[] {
  if (!isRecord(value)) return [];
  if (Array.isArray(value.tool_calls)) {
    return value.tool_calls.flatMap((call) => envelopeCalls(call, tools));
  }
  if (isRecord(value.function)) return envelopeCalls(value.function, tools);
  const nameKey = NAME_KEYS.find((key) => typeof value[key] === "string");
  // With a description it is a tool's definition, repeated from the prompt.
  if (!nameKey || "description" in value) return [];
  const { [nameKey]: name, ...beside } = value as Record<string, string>;
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  if (!name || (!argumentKey && !tools.includes(name))) return [];
  const given = argumentKey ? (value[argumentKey] ?? {}) : beside;
  const read = typeof given === "string" ? readArguments(given) : given;
  return [isRecord(read) ? { name, arguments: read } : { name, arguments: {}, error: UNREADABLE }];
}

/** Qwen's `<function=…><parameter=…>`, GLM's `<arg_key>` and the `<invoke>` of others. */
function* xmlCalls(text: string): Generator<WrittenCall> {
  let unclosed = 0;
  let after = 0;
  for (const opening of text.matchAll(XML_CALL)) {
    if (opening.index < after) continue;
    const values: [string, unknown][] = [];
    let at = opening.index + opening[0].length;
    for (let found = matchAt(XML_PARAMETER, text, at); found; ) {
      const value = (found[3] ?? "").trim();
      values.push([
        found[1] ?? found[2] ?? "",
        /^[[{]/.test(value) ? (tryParse(value) ?? value) : value,
      ]);
      at += found[0].length;
      found = matchAt(XML_PARAMETER, text, at);
    }
    const closing = matchAt(XML_END, text, at);
    if (!closing && ++unclosed >= MAX_UNCLOSED) return;
    if (!closing) continue;
    after = at + closing[0].length;
    const name = opening[1] ?? opening[2] ?? opening[3] ?? "";
    yield { name, arguments: Object.fromEntries(values), start: opening.index, end: after };
  }
}

function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}
