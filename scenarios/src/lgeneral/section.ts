/** The tree that every LGeneral file holds, with lookups that name the file and line of a fault. */
import { CodedError } from "@lgeneral-bench/core";
import { quote } from "../errors.js";
import { type Hex, parseHex } from "../hex.js";

export interface TextFile {
  /** The name that messages give. */
  name: string;
  text: string;
}

export function fileError(file: string, line: number, cause: string): CodedError {
  return new CodedError("invalid_file", `${file}:${line}: ${cause}`);
}

abstract class Node {
  readonly file: string;
  readonly line: number;
  /** The name with any blanks around it, which LGeneral keeps. */
  readonly rawName: string;
  readonly name: string;

  constructor(file: string, line: number, rawName: string) {
    this.file = file;
    this.line = line;
    this.rawName = rawName;
    this.name = rawName.trim();
  }

  error(cause: string): CodedError {
    return fileError(this.file, this.line, cause);
  }
}

const LARGEST_INTEGER = 2 ** 31 - 1;

/** A name with a list of values. A single value is the first of its list. */
export class KeyValue extends Node {
  readonly rawValues: string[];

  constructor(file: string, line: number, rawName: string, rawValues: string[]) {
    super(file, line, rawName);
    this.rawValues = rawValues.filter((value) => value.trim() !== "");
  }

  get values(): string[] {
    return this.rawValues.map((value) => value.trim());
  }

  get text(): string {
    return this.rawValues[0]?.trim() ?? "";
  }

  integer(min = 0, max = LARGEST_INTEGER): number {
    return this.toInteger(this.text, min, max);
  }

  integers(min = 0, max = LARGEST_INTEGER): number[] {
    return this.values.map((value) => this.toInteger(value, min, max));
  }

  /** The values that are `x,y`; any other must be one of `words`. */
  hexes(words: readonly string[] = []): Hex[] {
    return this.values
      .filter((value) => !words.includes(value))
      .map((value) => {
        const hex = parseHex(value);
        if (!hex) throw this.error(`${quote(this.name)} needs hexes as x,y, not ${quote(value)}`);
        return hex;
      });
  }

  /** LGeneral reads a mistyped number as 0, which changes the game unnoticed; this refuses it. */
  private toInteger(text: string, min: number, max: number): number {
    const digits = text === "none" ? "0" : /^["']?([+-]?\d+)(?:\.0*)?["']?$/.exec(text)?.[1];
    if (digits === undefined) {
      throw this.error(`${quote(this.name)} must be a whole number, not ${quote(text)}`);
    }
    const value = Number(digits) || 0;
    if (value < min) throw this.error(`${quote(this.name)} must be at least ${min}, not ${value}`);
    if (value > max) throw this.error(`${quote(this.name)} must be at most ${max}, not ${value}`);
    return value;
  }
}

/** Names may repeat, and a lookup finds the first. An empty entry or section counts as missing. */
export class Section extends Node {
  /** The subsections, in file order. */
  readonly sections: Section[] = [];
  private readonly entriesByName = new Map<string, KeyValue>();
  private readonly sectionsByName = new Map<string, Section>();

  addEntry(line: number, rawName: string, rawValues: string[]): void {
    const entry = new KeyValue(this.file, line, rawName, rawValues);
    if (!this.entriesByName.has(entry.name)) this.entriesByName.set(entry.name, entry);
  }

  addSection(line: number, rawName: string): Section {
    const section = new Section(this.file, line, rawName);
    this.sections.push(section);
    if (!this.sectionsByName.has(section.name)) this.sectionsByName.set(section.name, section);
    return section;
  }

  optionalEntry(name: string): KeyValue | undefined {
    const entry = this.entriesByName.get(name);
    return entry?.rawValues.length ? entry : undefined;
  }

  optionalSection(name: string): Section | undefined {
    const section = this.sectionsByName.get(name);
    return section?.entriesByName.size || section?.sections.length ? section : undefined;
  }

  entry(name: string): KeyValue {
    return this.optionalEntry(name) ?? this.missing(`a value for ${quote(name)}`);
  }

  section(name: string): Section {
    return this.optionalSection(name) ?? this.missing(`a section ${quote(name)}`);
  }

  /** The subsections of a required section that lists things, of which there must be one. */
  list(name: string): [Section, ...Section[]] {
    const section = this.section(name);
    const [first, ...rest] = section.sections;
    return first ? [first, ...rest] : section.missing("a section inside it");
  }

  /** The entry's value, or else the section's own name. */
  displayName(): string {
    return this.optionalEntry("name")?.text ?? this.name;
  }

  /** The words of an entry that are among `known`, each once; others are ignored. */
  words<Word extends string>(name: string, known: readonly Word[]): Word[] {
    const values = this.optionalEntry(name)?.values ?? [];
    return known.filter((word) => values.includes(word));
  }

  private missing(what: string): never {
    throw this.error(`${this.name ? `the section ${quote(this.name)}` : "the file"} lacks ${what}`);
  }
}
