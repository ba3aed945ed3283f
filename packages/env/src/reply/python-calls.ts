/** Calls written as Python, such as `[act(actions=[…]), end_turn()]`: Llama 4, LFM and OLMo. */
import { isRecord } from "@lgeneral-bench/core";
import {
  bracketEnd,
  brokenCall,
  MAX_CANDIDATES,
  readBracketed,
  type WrittenCall,
} from "./values.js";

/** A call stands on a line of its own, in a list or between tags. One in a sentence is only a mention. */
const OPENING =
  /(?<=(?:^|[\n[>]|\),)[ \t`]{0,20})(?:functions\.)?(\w{1,64})(?=\(\s{0,20}(?:\w{1,64} ?=|\)))/g;
const AFTER = /^[ \t`;]*(?:[,\]<\r\n]|$)/;
const TOKEN = /"""(.*?)"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b(\w+) ?=|([()])/gs;

export function* pythonCalls(text: string, tools: readonly string[]): Generator<WrittenCall> {
  const openings = new RegExp(OPENING);
  for (let tried = 0; tried < MAX_CANDIDATES; tried++) {
    const opening = openings.exec(text);
    if (!opening) return;
    const { 1: name = "", index: start } = opening;
    if (!tools.includes(name)) continue;
    const end = bracketEnd(text, openings.lastIndex);
    const value = end > 0 && readBracketed(asJson(text.slice(openings.lastIndex + 1, end - 1)));
    if (!isRecord(value)) {
      yield brokenCall(name, start, text);
      return;
    }
    if (AFTER.test(text.slice(end, end + 20))) yield { name, arguments: value, start, end };
    openings.lastIndex = end;
  }
}

/** Keywords become keys, and tuples lists. Single quotes, `True` and `None` are left to the repair. */
function asJson(keywords: string): string {
  const fields = keywords.replace(TOKEN, (token, long, keyword, bracket) => {
    if (bracket) return bracket === "(" ? "[" : "]";
    if (keyword) return `"${keyword}":`;
    return long === undefined ? token : JSON.stringify(long);
  });
  return `{${fields}}`;
}
