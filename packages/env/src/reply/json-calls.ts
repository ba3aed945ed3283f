/** Calls whose arguments are a JSON object: after a header that names the tool, or with the name inside. */
import { isRecord } from "@lgeneral-bench/core";
import {
  bracketEnd,
  brokenCall,
  MAX_CANDIDATES,
  MAX_UNCLOSED,
  readArguments,
  readBracketed,
  UNREADABLE,
  type WrittenCall,
} from "./values.js";

type Call = Omit<WrittenCall, "start" | "end">;

const OBJECT_START = /\{\s{0,200}(["'“}]|\w{1,40}\s?:)/g;
const NAME_KEYS = ["name", "tool", "tool_name", "function"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input"];
const LIST_KEYS = ["calls", "tool_calls"];
/** The tool that an object was to call, where the object cannot be read. */
const LEADING_NAME =
  /^\{(?:\s*"\w+"\s*:\s*(?:"\w*",|\[?\s*\{))*?\s*["']?(?:name|tool|tool_name)["']?\s*:\s*["']([\w.]+)["']|^\{"(\w+)": ?\{/;

/** Headers that can only open a call, so that they count for any name. */
const HEADERS = [
  /<function=([\w.]+)>\s*$/, // Llama
  /\[TOOL_CALLS\]\s*(\w+)\s*(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?\s*$/, // Mistral
  /(?:<\|channel\|>\w+ )?to=functions\.(\w+)[^{}\n]*$/, // gpt-oss
  /(?:functions\.)?(\w+):\d+\s*<\|tool_call_argument_begin\|>\s*$/, // Kimi
  /(?:function)?<｜tool▁sep｜>(\w+)\s*(?:```json\s*)?$/, // DeepSeek R1
  /<｜tool▁call▁begin｜>(\w+)<｜tool▁sep｜>\s*$/, // DeepSeek V3
  /(?:<\|tool_call>|<start_function_call>)\s*call:(\w+)$/, // Gemma
  /(?:<\|tool_call:begin\|>\w*)?<\|tool_call:name\|>(\w+)<\|tool_call:args\|>\s*$/, // Solar
  /<tool_call>\s*(\w+)\s*\(?$/,
];
/**
 * A name that stands apart from any sentence, with only marks between it and the arguments. It counts
 * for a tool on offer, and covers Functionary, PLaMo, and headers whose special tokens were stripped.
 */
const APART = /(?<=^|[\n>\]}])[ \t`]*(?:functions?[. ]?|call:|to=)?/.source;
const MARKS = /(?::\d+)?(?:[\s`(]|<[^<>]*>|\[ARGS\]|commentary|json)*$/.source;
const HEADER_LENGTH = 160;

export function* jsonCalls(text: string, tools: readonly string[]): Generator<WrittenCall> {
  const starts = new RegExp(OBJECT_START);
  const headers = [...HEADERS, new RegExp(`${APART}(${tools.join("|")})${MARKS}`)];
  let unclosed = 0;
  let after = 0;
  for (let tried = 0; tried < MAX_CANDIDATES && unclosed < MAX_UNCLOSED; tried++) {
    const start = starts.exec(text)?.index;
    if (start === undefined) return;
    const end = bracketEnd(text, start);
    const value = end < 0 ? undefined : readBracketed(text.slice(start, end));
    const header = headerIn(text, Math.max(after, start - HEADER_LENGTH), start, headers);
    const wrapped = envelopeCalls(value, tools);
    if (isRecord(value) && header && wrapped.length === 0)
      yield { ...header, arguments: value, end };
    for (const call of wrapped) yield { ...call, start: header?.start ?? start, end };
    const leading = LEADING_NAME.exec(text.slice(start, start + HEADER_LENGTH));
    const name = header?.name ?? leading?.[1] ?? leading?.[2];
    if (!isRecord(value) && name && tools.includes(name)) {
      yield brokenCall(name, start, text);
      return;
    }
    if (end < 0) unclosed++;
    after = starts.lastIndex = end < 0 ? start + 1 : end;
  }
}

function headerIn(
  text: string,
  from: number,
  to: number,
  headers: RegExp[],
): { name: string; start: number } | undefined {
  const before = text.slice(from, to);
  const match = headers.map((header) => header.exec(before)).find(Boolean);
  return match?.[1] ? { name: match[1], start: from + match.index } : undefined;
}

/** `{name, arguments}` under its several spellings, alone or in a list, or Apertus's `{NAME: arguments}`. */
function envelopeCalls(value: unknown, tools: readonly string[]): Call[] {
  if (!isRecord(value)) return [];
  const list = LIST_KEYS.map((key) => value[key]).find(Array.isArray);
  if (list) return list.flatMap((call) => envelopeCalls(call, tools));
  const inner = [value.function, value.function_call, value.tool_call].find(isRecord);
  if (inner) return envelopeCalls(inner, tools);
  const [only = "", ...others] = Object.keys(value);
  if (others.length === 0 && tools.includes(only) && isRecord(value[only])) {
    return [{ name: only, arguments: value[only] }];
  }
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
