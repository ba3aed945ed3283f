/** The human's games on disk, in play/ of the results folder, apart from the scored games. */
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type GameRecord, parseRecord } from "@lgeneral-bench/client";
import { CodedError, tryParse } from "@lgeneral-bench/core";
import { GAME_FILES } from "@lgeneral-bench/harness/transcript";
import type { GamePaths } from "@lgeneral-bench/runner/folder";
import { suiteModelSchema } from "@lgeneral-bench/runner/internal";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import type { SavedGame } from "../../contract.js";

/** Who played, which the record does not say. Like a suite, it has no place for an address or a key. */
const PLAYERS_FILE = "players.json";

const playersSchema = z.object({
  format: z.literal(1).default(1),
  human: z.string(),
  side: z.string(),
  model: z.string().nullable(),
  settings: suiteModelSchema
    .pick({ thinking: true, tool_mode: true, context_length: true, sampling: true })
    .strip()
    .optional(),
});
export type Players = z.input<typeof playersSchema>;

export interface ShelvedGame {
  record: GameRecord;
  players: Players;
}

const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** Without the players' file: a model is the side that has a transcript, and has no known name. */
function inferPlayers({ header }: GameRecord, transcript: string): Players {
  const { controls, scenario } = header;
  const sides = scenario.sides.map(({ id }) => id);
  const remote = sides.filter((id) => controls[id] === "remote");
  const spoke = transcript.split("\n").map((line) => Object(tryParse(line)));
  const side =
    remote.length > 1
      ? (spoke.find(({ type }) => type === "system")?.side ?? remote[1])
      : sides.find((id) => id !== remote[0]);
  const model = remote.length > 1 ? null : `bot/${controls[side]}`;
  return { human: remote.find((id) => id !== side) ?? "", side, model };
}

export class Shelf {
  readonly #folder: string;
  /** By id. A record is read again only when it has grown. */
  readonly #listed = new Map<string, { size: number; game: SavedGame | undefined }>();

  constructor(dir: string) {
    this.#folder = resolve(dir, "play");
  }

  paths(id: string): GamePaths {
    const folder = join(this.#folder, id);
    const [record, transcript] = [GAME_FILES.record, GAME_FILES.transcript];
    return { folder, record: join(folder, record), transcript: join(folder, transcript) };
  }

  newId(): string {
    return `${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}`;
  }

  notePlayers(id: string, players: Players): void {
    const { folder } = this.paths(id);
    mkdirSync(folder, { recursive: true });
    const text = JSON.stringify(playersSchema.parse(players), null, 2);
    writeFileAtomic.sync(join(folder, PLAYERS_FILE), `${text}\n`);
  }

  /** The latest first. One whose record cannot be read is left out. */
  list(): SavedGame[] {
    const games = this.#ids().flatMap((id) => this.#describe(id) ?? []);
    return games.sort((a, b) => b.played_at.localeCompare(a.played_at));
  }

  find(id: string): SavedGame | undefined {
    return this.#ids().includes(id) ? this.#describe(id) : undefined;
  }

  /** Only for an id that `find` knows. */
  read(id: string): ShelvedGame {
    const paths = this.paths(id);
    const record = parseRecord(textOf(paths.record), paths.record);
    const noted = playersSchema.safeParse(tryParse(textOf(join(paths.folder, PLAYERS_FILE))));
    return { record, players: noted.data ?? inferPlayers(record, textOf(paths.transcript)) };
  }

  #ids(): string[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return names.filter((id) => existsSync(this.paths(id).record));
  }

  #describe(id: string): SavedGame | undefined {
    const { size, mtime } = statSync(this.paths(id).record);
    const known = this.#listed.get(id);
    if (known?.size === size) return known.game;
    let game: SavedGame | undefined;
    try {
      game = summarise(id, this.read(id), mtime);
    } catch (error) {
      if (!(error instanceof CodedError)) throw error;
    }
    this.#listed.set(id, { size, game });
    return game;
  }
}

function summarise(id: string, { record, players }: ShelvedGame, time: Date): SavedGame {
  const { header, steps, result } = record;
  const { name, turns, turn_limit = turns } = header.scenario;
  return {
    id,
    scenario: name,
    opponent: players.model,
    side: players.human,
    turn: result?.turn ?? (steps.at(-1) ?? header).progress.turn,
    turns: Math.min(turns, turn_limit),
    result,
    played_at: time.toISOString(),
  };
}
