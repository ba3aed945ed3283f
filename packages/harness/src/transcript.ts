/**
 * A game's transcript: JSON Lines that hold what each agent was told, said and did. It is only
 * ever appended to. This module runs in a browser.
 */

import { CodedError, checkLine, parseJsonLine, readChain } from "@lgeneral-bench/core";
import { type EntryOf, type TranscriptEntry, transcriptEntrySchema } from "./transcript-schema.js";

export { parseJsonLine } from "@lgeneral-bench/core";
export { GAME_FILES } from "./game-files.js";
export type { EntryOf, TranscriptEntry };

export interface Transcript {
  /** The game as it stands, in order. */
  entries: TranscriptEntry[];
  /** Every reply that was billed, including any that a `rewind` took out of `entries`. */
  replies: EntryOf<"reply">[];
}

/** A last line that is still being written is left out. `name` stands for the file in errors. */
export function parseTranscript(text: string, name = "the transcript"): Transcript {
  const transcript: Transcript = { entries: [], replies: [] };
  for (const { value, number } of readChain(text).lines) {
    const entry = checkEntry(value, `${name}, line ${number}`);
    if (entry.type === "reply") transcript.replies.push(entry);
    if (entry.type === "rewind") transcript.entries.splice(entry.keep);
    else transcript.entries.push(entry);
  }
  return transcript;
}

/** Reads one line, for following a transcript as it grows. */
export function parseTranscriptEntry(line: string, place = "the transcript"): TranscriptEntry {
  return checkEntry(parseJsonLine(line), place);
}

function checkEntry(value: unknown, place: string): TranscriptEntry {
  const checked = checkLine(value, transcriptEntrySchema, place);
  if ("value" in checked) return checked.value;
  const remedy = checked.code === "later_format" ? "" : " Restore the file, or remove that line.";
  throw new CodedError("bad_transcript", checked.message + remedy);
}
