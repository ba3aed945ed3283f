/** A variant changes what a model is told, so that an ablation needs no change to the source. */
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { isRecord, usageError } from "@lgeneral-bench/core";
import { readTextFile } from "@lgeneral-bench/scenarios/internal/text";
import { type EntryVariant, VARIANT_KEYS } from "@lgeneral-bench/scorer/internal";
import { excerpt, valueText } from "./arguments.js";

/** Only what differs from the plain game is set. */
export interface Variant extends Omit<EntryVariant, "briefing"> {
  /** Takes the place of the rules, the first part of the system prompt. */
  briefing?: { text: string };
}

/** As a user gives it. */
export interface VariantOptions {
  /** A file, or the text itself. */
  briefing?: string | { text: string };
  notes?: "on" | "off" | boolean;
  odds?: "on" | "off" | boolean;
  moves?: "on" | "off" | boolean;
  /** How many earlier turns stay in the conversation. */
  history?: number | string;
}

const MAX_HISTORY = 999;
/** The prompt must fit in a command agent's environment variable, which Linux holds to 128 KiB. */
const MAX_BRIEFING_BYTES = 64_000;

/**
 * Checks what a user gave, and reads a briefing's file from `folder`. Equal variants come out as
 * equal JSON, and a variant that changes nothing as `undefined`.
 */
export function readVariant(options: unknown, folder = "."): Variant | undefined {
  if (options == null) return undefined;
  if (!isRecord(options)) throw bad(`A variant is a set of keys and values, such as odds: off`);
  const unknown = Object.keys(options).find((key) => !VARIANT_KEYS.includes(key as never));
  if (unknown !== undefined)
    throw bad(
      `There is no variant ${excerpt(unknown)}. The variants are ${VARIANT_KEYS.join(", ")}`,
    );
  const read = {
    briefing: readBriefing(options.briefing, folder),
    notes: readSwitch("notes", options.notes),
    odds: readSwitch("odds", options.odds),
    moves: readSwitch("moves", options.moves),
    history: readHistory(options.history),
  };
  const set = Object.entries(read).filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** The variant as an entry holds it, where a briefing goes by the hash of its text. */
export function entryVariant({ briefing, ...rest }: Variant): EntryVariant {
  if (!briefing) return rest;
  const hash = createHash("sha256").update(briefing.text).digest("hex").slice(0, 12);
  return { briefing: hash, ...rest };
}

function readSwitch(key: string, value: unknown): "off" | undefined {
  const word = valueText(value ?? "on")
    .trim()
    .toLowerCase();
  if (word === "off" || word === "false") return "off";
  if (word === "on" || word === "true") return undefined;
  throw bad(`The variant ${key} is ${excerpt(value)}, and must be on or off`);
}

function readHistory(value: unknown): number | undefined {
  const numeral = valueText(value ?? 0).trim();
  if (/^\d+$/.test(numeral) && Number(numeral) <= MAX_HISTORY) return Number(numeral) || undefined;
  throw bad(
    `The variant history is ${excerpt(value)}, and must be a number of turns, at most ${MAX_HISTORY}`,
  );
}

/** Line ends, and space round the text or after a line, are an editor's doing, and make no other entry. */
function readBriefing(value: unknown, folder: string): Variant["briefing"] {
  if (value == null) return undefined;
  const isFile = typeof value === "string" && value.trim() !== "";
  const given = isFile ? readTextFile(resolve(folder, value)).text : isRecord(value) && value.text;
  if (typeof given !== "string")
    throw bad(`The variant briefing is ${excerpt(value)}, and must be a file or {text: "..."}`);
  const name = isFile ? `The briefing ${value}` : "The briefing";
  const text = given
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
  if (text === "") throw bad(`${name} is empty`);
  if (text.includes("\0")) throw bad(`${name} is not plain text in UTF-8. Save it as that`);
  if (Buffer.byteLength(text) > MAX_BRIEFING_BYTES)
    throw bad(`${name} is longer than ${MAX_BRIEFING_BYTES} bytes`);
  return { text };
}

function bad(message: string): Error {
  return usageError("bad_variant", `${message}.`);
}
