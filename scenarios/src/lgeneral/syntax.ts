/**
 * LGeneral's two syntaxes: compact, in a file that starts with `@`, and braces. Both are read as
 * editors save them again, with any line ends, a byte-order mark and blank lines.
 */
import { quote } from "../errors.js";
import { LIMITS } from "../limits.js";
import { fileError, Section, type TextFile } from "./section.js";

/** Its junk can hold any byte, so also a NUL or a line break. */
const GARBLED_WEATHER =
  "its weather line was garbled by an old lgc-pg; convert it again, by giving the game's own DAT folder to `lgeneral-bench data import`";

export function parseTree({ name, text }: TextFile): Section {
  const root = new Section(name, 1, "");
  if (/^weather[=»][^\n]*\0/m.test(text)) throw root.error(GARBLED_WEATHER);
  if (text.includes("\0")) throw root.error("this is not Latin-1 or UTF-8 text");
  if (text.split(/[<{=»]/, LIMITS.lgeneralItems + 1).length > LIMITS.lgeneralItems) {
    throw root.error(`the file holds more than ${LIMITS.lgeneralItems} sections and entries`);
  }
  const lineEnd = text.includes("\n") ? /\r?\n/g : /\r/g;
  const clean = text.replace(/^\uFEFF/, "").replace(lineEnd, "\n");
  if (clean.trimStart().startsWith("@")) parseCompact(clean, root);
  else parseBraces(clean, root);
  return root;
}

function open(parent: Section, depth: number, line: number, name: string): Section {
  if (depth >= LIMITS.nesting) {
    throw fileError(parent.file, line, `sections are nested more than ${LIMITS.nesting} deep`);
  }
  return parent.addSection(line, name);
}

/** Lines are `<name`, `>`, `name»a°b` or `name=a&b`. The end of the file closes open sections. */
function parseCompact(text: string, root: Section): void {
  const enclosing: { section: Section; separator: string }[] = [];
  let current = { section: root, separator: "°" };
  const lines = text.replace("@", "").split("\n");
  for (const [index, rawLine] of lines.entries()) {
    const line = rawLine.trimStart();
    if (line === "") continue;
    if (line.startsWith("<")) {
      const section = open(current.section, enclosing.length, index + 1, line.slice(1));
      enclosing.push(current);
      current = { section, separator: "°" };
    } else if (line.startsWith(">")) {
      const parent = enclosing.pop();
      if (!parent) return;
      current = parent;
    } else {
      const token = line.includes("»") ? "»" : "=";
      const split = line.indexOf(token);
      if (split < 0) throw fileError(root.file, index + 1, notAnEntry(line, lines[index - 1]));
      // The first `=` changes the separator for the rest of this section, but not its subsections.
      if (token === "=") current.separator = "&";
      const values = line.slice(split + 1).split(current.separator);
      current.section.addEntry(index + 1, line.slice(0, split), values);
    }
  }
}

function notAnEntry(line: string, previous = ""): string {
  if (/^weather[=»]/.test(previous) && /[^ -~»°]/.test(previous.concat(line))) {
    return GARBLED_WEATHER;
  }
  const remedy = line.includes("\uFFFD")
    ? "; an editor has destroyed its separators, so open the original again as Latin-1"
    : "";
  return `expected <section, >, name»value or name=value, but found ${quote(line)}${remedy}`;
}

interface Token {
  kind: "word" | "=" | "(" | ")" | "{" | "}" | "end";
  text: string;
  line: number;
}

const LONGEST_TOKEN = 1023;
const WORD = /[\w$/@.:~%#^\u0080-\uffff-]+/y;

/** Splits the braces syntax into words, quoted words and punctuation, skipping `[ comments ]`. */
class Tokens {
  private readonly text: string;
  private readonly file: string;
  private offset = 0;
  private line = 1;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  next(): Token {
    this.skipBlanksAndComments();
    const { line } = this;
    const char = this.text[this.offset];
    if (char === undefined) return { kind: "end", text: "", line };
    if ("=(){}".includes(char)) return { kind: char as Token["kind"], text: this.take(), line };
    const text = char === '"' ? this.quotedWord() : this.bareWord();
    return { kind: "word", text: text.slice(0, LONGEST_TOKEN), line };
  }

  unexpected(token: Token, expected: string): Error {
    const found = token.kind === "end" ? "the file ends" : `found ${quote(token.text)}`;
    return fileError(this.file, token.line, `expected ${expected}, but ${found}`);
  }

  private take(): string {
    const char = this.text[this.offset++] ?? "";
    if (char === "\n") this.line++;
    return char;
  }

  private skipBlanksAndComments(): void {
    const openedOn: number[] = [];
    for (; this.offset < this.text.length; this.take()) {
      const char = this.text.charAt(this.offset);
      if (char === "[") openedOn.push(this.line);
      else if (openedOn.length === 0 && !" \t\r\n".includes(char)) return;
      else if (char === "]") openedOn.pop();
    }
    if (openedOn[0]) throw fileError(this.file, openedOn[0], "this comment is never closed by ]");
  }

  private quotedWord(): string {
    const { line } = this;
    let word = "";
    this.take();
    for (let char = this.take(); char !== '"'; char = this.take()) {
      if (char === "") throw fileError(this.file, line, "this quote is never closed");
      word += char === "\\" ? this.take() : char;
    }
    return word;
  }

  private bareWord(): string {
    WORD.lastIndex = this.offset;
    const word = WORD.exec(this.text)?.[0];
    if (word === undefined) {
      const char = quote(this.text[this.offset]);
      throw fileError(this.file, this.line, `${char} needs double quotes around its word`);
    }
    this.offset += word.length;
    return word;
  }
}

function parseBraces(text: string, root: Section): void {
  parseItems(new Tokens(text, root.file), root, 0);
}

/** items = { word "=" values | word "{" items "}" } */
function parseItems(tokens: Tokens, section: Section, depth: number): void {
  const closer = depth === 0 ? "end" : "}";
  for (let name = tokens.next(); name.kind !== closer; name = tokens.next()) {
    if (name.kind === "end") throw section.error(`${quote(section.name)} is never closed by }`);
    if (name.kind !== "word") throw tokens.unexpected(name, "a name");
    const sign = tokens.next();
    if (sign.kind === "=") section.addEntry(name.line, name.text, parseValues(tokens));
    else if (sign.kind !== "{") throw tokens.unexpected(sign, `= or { after ${quote(name.text)}`);
    else parseItems(tokens, open(section, depth, name.line, name.text), depth + 1);
  }
}

/** values = word | "(" { word } ")" */
function parseValues(tokens: Tokens): string[] {
  const first = tokens.next();
  if (first.kind === "word") return [first.text];
  if (first.kind !== "(") throw tokens.unexpected(first, "a value or ( after =");
  const values: string[] = [];
  for (let token = tokens.next(); token.kind !== ")"; token = tokens.next()) {
    if (token.kind !== "word") throw tokens.unexpected(token, "a value or )");
    values.push(token.text);
  }
  return values;
}
