/** Starts games in memory, on a pool of engines. */
import { type Match, openPool } from "@lgeneral-bench/launcher";
import { Game } from "./game.js";
import { CALLER, callerSides, checkedSeed, controlsOf, type Opponents } from "./players.js";
import { type ScenarioChoice, ScenarioShelf } from "./scenarios.js";
import { Seat } from "./seat.js";
import { type Sitter, Sittings } from "./sitting.js";
import { readVariant, type VariantOptions } from "./variant.js";

export interface GamesOptions {
  /** How many engines may run. The default is about one a core. */
  engines?: number;
  /** How many games may be open at once, copies included. */
  maxGames?: number;
  /** A folder of LGeneral's data, in which scenarios are looked for by name. */
  data?: string;
}

export interface StartOptions extends ScenarioChoice {
  /** The default is the protocol's, and otherwise `bot/cpu`. */
  opponent?: Opponents;
  variant?: VariantOptions;
  /** False lifts the limits that end a turn or a game that is going nowhere. */
  limits?: boolean;
}

export interface Games {
  start(options: StartOptions): Promise<Game>;
  /** Closes every game, and stops the engines. */
  close(): Promise<void>;
}

export async function openGames({ data, ...sizes }: GamesOptions = {}): Promise<Games> {
  const pool = openPool(sizes);
  const shelf = new ScenarioShelf(data);
  const sittings = new Sittings();

  async function start({ limits = true, ...options }: Partial<StartOptions> = {}): Promise<Game> {
    const variant = readVariant(options.variant);
    const seed = checkedSeed(options.seed ?? 1);
    const { scenario, side, opponent } = await shelf.take(options as StartOptions);
    const controls = controlsOf(scenario, options.opponent ?? opponent, { [side]: CALLER });
    const seatOne = async (match: Match, id: string): Promise<Sitter> => ({
      seat: await Seat.take({ match, scenario, side: id, variant }),
      turns: [],
    });
    const sitting = await sittings.add(
      () => pool.start({ scenario, seed, controls }),
      (match) => Promise.all(callerSides(controls).map((id) => seatOne(match, id))),
      limits,
    );
    return new Game(sitting, side);
  }

  async function close(): Promise<void> {
    await sittings.close();
    await pool.close();
  }

  return { start, close };
}
