/** New games of a built-in player, on training seeds, as conversations. */
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseRecord } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import { trainingSeed } from "@lgeneral-bench/env";
import { controlsOf, ScenarioShelf } from "@lgeneral-bench/env/internal";
import { playBuiltIn } from "@lgeneral-bench/launcher";
import { type Grade, gradeGame, PROTOCOLS } from "@lgeneral-bench/scorer";
import type { Chat } from "./chat.js";
import { replayedChats } from "./replayed.js";

const GAMES_AT_ONCE = 8;

export interface TrainingOptions {
  /** A built-in player, such as `bot/master`. */
  player: string;
  turns: number;
  /** As `env` names them. They take turns, as do their sides. The default is every rated level. */
  scenarios?: readonly string[];
  /** The number of the first training seed. Each game takes the next. The default is 1. */
  seed?: number;
  data?: string;
}

/** A conversation, with the game that it is from. */
export interface GameChat extends Chat, Grade {
  model: string;
  scenario: string;
  side: string;
  seed: number;
}

/** The same options give the same conversations, in the same order. */
export async function* trainingChats(options: TrainingOptions): AsyncGenerator<GameChat> {
  const levels = PROTOCOLS.rated.scale?.levels.map((_, index) => `rated/${index + 1}`) ?? [];
  const { player, scenarios = levels, seed: first = 1 } = options;
  const shelf = new ScenarioShelf(options.data);

  async function play(index: number): Promise<GameChat[]> {
    const seed = trainingSeed(first + index);
    const name = scenarios[index % scenarios.length] ?? "";
    const { sides } = await shelf.take({ scenario: name, seed });
    const chosen = sides[Math.floor(index / scenarios.length) % sides.length];
    const { scenario, side, opponent } = await shelf.take({ scenario: name, seed, side: chosen });
    const controls = controlsOf(scenario, opponent, { [side]: player });
    const record = join(folder, `${index}.jsonl`);
    const { result } = await playBuiltIn({ scenario, controls, seed, record });
    const chats = await replayedChats(parseRecord(await readFile(record, "utf8")), side);
    await rm(record);
    const grade = gradeGame({ table: scenario.points ?? null, side, status: "finished", result });
    return chats.map((chat) => ({ model: player, scenario: name, side, seed, ...grade, ...chat }));
  }

  const folder = await mkdtemp(join(tmpdir(), "lgeneral-chats-"));
  let games: Promise<GameChat[]>[] = [];
  try {
    for (let next = 0, left = options.turns; left > 0; ) {
      games = Array.from({ length: GAMES_AT_ONCE }, () => play(next++));
      const chats = (await Promise.all(games)).flat();
      if (chats.length === 0) throw new CodedError("no_turns", `${player} gets no turn there.`);
      yield* chats.slice(0, left);
      left -= chats.length;
    }
  } finally {
    await Promise.allSettled(games);
    await rm(folder, { recursive: true });
  }
}
