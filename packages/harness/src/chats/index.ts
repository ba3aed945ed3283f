/** Games as tool-calling conversations to train on: one for each turn, as a model is shown it. */
import type { GameRecord } from "@lgeneral-bench/client";
import { toolsOf } from "@lgeneral-bench/env/internal";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { EntryVariant } from "@lgeneral-bench/scorer/internal";
import type { Transcript } from "../transcript.js";
import type { Chat } from "./chat.js";
import { replayedChats } from "./replayed.js";
import { toldChats } from "./told.js";

export { type GameChat, trainingChats } from "./training.js";

export interface PlayedSide {
  record: GameRecord;
  transcript: Transcript;
  side: string;
  variant?: EntryVariant;
}

/** A side that was given the text has its own words. Any other gets the text that it would have read. */
export async function readChats({
  record,
  transcript,
  side,
  variant,
}: PlayedSide): Promise<Chat[]> {
  const entries = transcript.entries.filter((entry) => entry.side === side);
  const has = (type: string): boolean => entries.some((entry) => entry.type === type);
  if (!has("system") || !has("message")) return replayedChats(record, side);
  const scenario = record.header.scenario as unknown as Scenario;
  const tools = toolsOf({ scenario, variant: { notes: variant?.notes } });
  return toldChats(entries, tools, variant?.history);
}
