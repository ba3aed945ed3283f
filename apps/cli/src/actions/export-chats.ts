/** `export chats`: a folder's games, or new ones of a built-in player, as conversations. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { type GameChat, readChats, trainingChats } from "@lgeneral-bench/harness/internal/chats";
import { readRecord, readTranscript } from "@lgeneral-bench/runner/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { ExportFlags } from "./export.js";
import { chosenGames } from "./read-results.js";
import { writeOut } from "./write-out.js";

export interface ChatFlags extends ExportFlags {
  turns?: number;
  scenario?: string[];
  seed?: number;
  data?: string;
}

async function* storedChats(dir: string, games: GameResult[]): AsyncGenerator<GameChat> {
  for (const game of games) {
    const { id, model, scenario, side, seed, outcome, points, entry } = game;
    const record = readRecord(dir, game);
    if (!record) throw new CodedError("no_record", `Game ${id} has no record in ${dir}.`);
    const transcript = readTranscript(dir, game);
    for (const chat of await readChats({ record, transcript, side, variant: entry.variant }))
      yield { model, scenario, side, seed, outcome, points, ...chat };
  }
}

function chosenChats(flags: ChatFlags): AsyncGenerator<GameChat> {
  const { dir, model, protocol, turns, scenario: scenarios, seed, data } = flags;
  if (turns === undefined) {
    if (scenarios || seed !== undefined)
      throw usageError("conflicting_flags", "--scenario and --seed go with --turns.");
    return storedChats(dir, chosenGames(flags, model).games);
  }
  const player = model ?? "bot/master";
  if (protocol === undefined && player.startsWith("bot/"))
    return trainingChats({ player, turns, scenarios, seed, data });
  const message =
    "--turns plays new games, so --model must be a built-in player, such as bot/master, and --scenario says where.";
  throw usageError("conflicting_flags", message);
}

export async function exportChats(flags: ChatFlags): Promise<void> {
  const chats = chosenChats(flags);
  // Whatever is wrong with the flags shows here, before a file is overwritten.
  let next = await chats.next();
  if (next.done) return console.error("There are no chats to export.");
  async function* lines(): AsyncGenerator<string> {
    for (; !next.done; next = await chats.next()) yield `${JSON.stringify(next.value)}\n`;
  }
  try {
    await writeOut(flags.out, lines());
  } finally {
    await chats.return(undefined);
  }
}
