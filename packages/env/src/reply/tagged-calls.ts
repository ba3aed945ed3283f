/** Calls with a tag round each argument: Qwen, GLM, DeepSeek's DSML, Kimi K3, MiniMax and their kin. */
import { isRecord, MAX_DEPTH } from "@lgeneral-bench/core";
import {
  brokenCall,
  MAX_UNCLOSED,
  readArguments,
  readBracketed,
  type WrittenCall,
} from "./values.js";

/** A tag's name with the mark of any family, as in `｜DSML｜invoke`, `atem:invoke` or `arg_key:opensource`. */
function named(name: string): string {
  return String.raw`(?:[｜|]\w{1,12}[｜|] ?|\w{1,12}[:|_])?(?:${name})(?::\w{1,20})?`;
}

const NAME_ATTRIBUTE = String.raw`\s?name=["'](?:\w+\.)?(\w+)["'][^<>]{0,80}`;
const INVOKE = named("invoke|function");
const PARAMETER = named("param(?:eter)?");
const KEY = named("(?:arg|param)_key");
const VALUE = named("(?:arg|param)_value");

function anyOf(flags: string, ...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), flags);
}

/** In each pattern, the one group that matches holds the name. */
const OPENING = anyOf(
  "g",
  String.raw`<function=(?:\w+\.)?(\w+)>`,
  `<${INVOKE}${NAME_ATTRIBUTE}>`,
  String.raw`<${named("tool_call")}>\s{0,9}(\w+)(?=\s{0,9}<)(?:\s*<${named("tool_sep")}>)?`,
  String.raw`<\|open\|>call tool="(\w+)"[^<>]{0,80}<\|sep\|>`,
  String.raw`to=(?:\w+\.)?(\w+)<\|channel\|>\w+ <\|constrain\|>xml<\|message\|>`,
);
const ARGUMENT = anyOf(
  "y",
  String.raw`\s*<${PARAMETER}(?:=(\w+)|${NAME_ATTRIBUTE})>`,
  String.raw`\s*<${KEY}>\s*(\w+)\s*</${KEY}>\s*(?:<${named("arg_type")}>[^<>]*<[^<>]*>\s*)?<${VALUE}>`,
  String.raw`\s*<\|open\|>argument key="(\w+)"[^<>]{0,80}<\|sep\|>`,
);
/** Qwen at times leaves out the closing tag, and the servers' parsers allow that. */
const ARGUMENT_END = anyOf(
  "g",
  `</(?:${PARAMETER}|${VALUE})>`,
  String.raw`<\|close\|>argument<\|sep\|>`,
  `(?=<${PARAMETER}[= ]|</function>)`,
);
const CLOSING = anyOf(
  "g",
  `</(?:${INVOKE}|${named("tool_call")})>`,
  String.raw`<\|close\|>call<\|sep\|>|<\|(?:call|end)\|>|$`,
);

/** MiniMax writes this before every tag. */
const MINIMAX_MARK = "]<]minimax[>[";

export function* taggedCalls(text: string, tools: readonly string[]): Generator<WrittenCall> {
  const openings = new RegExp(OPENING);
  for (let unread = 0; unread < MAX_UNCLOSED; ) {
    const opening = openings.exec(text);
    if (!opening) return;
    const [name, start] = [nameIn(opening), opening.index];
    const { values, at } = argumentsAt(text, openings.lastIndex);
    const closing = search(CLOSING, text, at);
    // A call addressed by `to=` ends with the stop token, which a server leaves out.
    const isClosed = closing?.[0] || opening[0].startsWith("to=");
    const rest = closing && isClosed ? readBody(text.slice(at, closing.index)) : undefined;
    const isBegun = at > openings.lastIndex || (isClosed && opening[0].includes("name="));
    if (closing && rest) {
      const end = closing.index + closing[0].length;
      yield { name, arguments: { ...Object.fromEntries(values), ...rest }, start, end };
      openings.lastIndex = end;
    } else if (isBegun && tools.includes(name)) {
      yield brokenCall(name, start, text);
      return;
    } else unread++;
  }
}

function argumentsAt(text: string, from: number): { values: [string, unknown][]; at: number } {
  const values: [string, unknown][] = [];
  for (let at = from; ; ) {
    const opening = search(ARGUMENT, text, at);
    if (!opening) return { values, at };
    const start = at + opening[0].length;
    const closing = search(ARGUMENT_END, text, start);
    if (!closing) return { values, at: start - 1 };
    const value = text
      .slice(start, closing.index)
      .trim()
      .replace(/^<!\[CDATA\[(.*)\]\]>$/s, "$1");
    const isText = /string="true"|type="string"/.test(opening[0]);
    values.push([nameIn(opening), isText ? value : (readBracketed(value) ?? value)]);
    at = closing.index + closing[0].length;
  }
}

/** What a call holds besides tagged arguments: nothing, JSON, or an element for each value. */
function readBody(body: string): Record<string, unknown> | undefined {
  const bare = body.replaceAll(MINIMAX_MARK, "").trim();
  const value = bare.startsWith("<") ? readElements(bare) : readArguments(bare);
  return isRecord(value) ? value : undefined;
}

/** `<to><item>3</item><item>4</item></to>` is `{to: [3, 4]}`. */
function readElements(xml: string): unknown {
  const root = { name: "", children: [] as [string, unknown][], from: 0 };
  const open = [root];
  for (const { 0: tag, 1: closes, 2: name = "", index } of xml.matchAll(/<(\/?)(\w+)>/g)) {
    if (!closes) {
      if (open.push({ name, children: [], from: index + tag.length }) > MAX_DEPTH) return undefined;
      continue;
    }
    const element = open.pop();
    if (element?.name !== name) return undefined;
    const value =
      element.children.length > 0
        ? joined(element.children)
        : readLeaf(xml.slice(element.from, index).trim());
    open.at(-1)?.children.push([name, value]);
  }
  return open.length === 1 && root.children.length > 0 ? joined(root.children) : undefined;
}

function joined(children: [string, unknown][]): unknown {
  const isList = children.every(([name]) => name === "item");
  return isList ? children.map(([, value]) => value) : Object.fromEntries(children);
}

function readLeaf(text: string): unknown {
  return /^-?\d{1,9}$/.test(text) ? Number(text) : (readBracketed(text) ?? text);
}

function nameIn(match: RegExpExecArray): string {
  return match.slice(1).find(Boolean) ?? "";
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
