/** From a track, a scenario's name or a scenario, to the scenario exactly as it is played. */
import { existsSync, statSync } from "node:fs";
import { isRecord, usageError } from "@lgeneral-bench/core";
import { parseScenario, type Scenario, withAggression } from "@lgeneral-bench/scenarios";
import type { Protocol } from "@lgeneral-bench/scorer";
import { findProtocol, type Track } from "@lgeneral-bench/scorer/internal";
import { LRUCache } from "lru-cache";
import { openScenario } from "./open-scenario.js";

export interface ScenarioChoice {
  /**
   * A track such as `L1` or `fresh/L2`, a level such as `rated/3`, a scenario's name or file, or a
   * scenario.
   */
  scenario: string | Scenario;
  /** The default is the track's first side, or the scenario's. */
  side?: string;
  /** The default is 1. */
  seed?: number;
}

interface Setup {
  scenario: Scenario;
  side: string;
  /** Every side that could have been asked for. */
  sides: readonly string[];
  opponent: string;
}

/** Gives the same object for the same scenario, so that its prompt is made once and engines parse it once. */
export class ScenarioShelf {
  readonly #kept = new LRUCache<string, Promise<Scenario>>({ max: 64 });

  constructor(private readonly data?: string) {}

  async take({ scenario: given, side, seed = 1 }: ScenarioChoice): Promise<Setup> {
    const name = typeof given === "string" ? given.trim().toLowerCase() : "";
    const [, prefix = "open", part] = /^(?:(\w+)\/)?([\w-]+)$/.exec(name) ?? [];
    const protocol = findProtocol(prefix);
    if (protocol?.scale) return this.#ofLevel(protocol, part, side, seed);
    const track = protocol?.tracks.find((each) => each.name.toLowerCase() === part);
    if (protocol && track) return this.#ofTrack(protocol, track, sideOf(track, side), seed);
    const scenario = await this.#load(given);
    // An operation's second side only keeps a timetable.
    const sides = scenario.sides.slice(0, scenario.operation && 1).map(({ id }) => id);
    return { scenario, side: side ?? sides[0] ?? "", sides, opponent: "bot/cpu" };
  }

  async #ofLevel(
    { name, scale, tracks }: Protocol,
    number: string | undefined,
    given: string | undefined,
    seed: number,
  ): Promise<Setup> {
    const level = scale?.levels[Number(number) - 1];
    if (!level) {
      const message = `There is no ${name}/${number}. Its ${scale?.unit}s run from 1 to ${scale?.levels.length}.`;
      throw usageError("unknown_scenario", message);
    }
    const track = tracks[0] as Track;
    const side = sideOf(track, given);
    return {
      scenario: await this.#load(level.scenario(seed, side)),
      side,
      sides: track.sides,
      opponent: level.opponent,
    };
  }

  async #ofTrack(protocol: Protocol, track: Track, side: string, seed: number): Promise<Setup> {
    const { aggression } = track;
    const name = track.freshLevel ? `${track.scenario}/${seed}` : track.scenario;
    const scenario = await this.#keep(`track ${name} ${side} ${aggression}`, async () => {
      const base = await this.#load(name);
      if (aggression === undefined) return base;
      const others = base.sides.filter(({ id }) => id !== side);
      return others.reduce((set, { id }) => withAggression(set, id, aggression), base);
    });
    return { scenario, side, sides: track.sides, opponent: protocol.opponent };
  }

  /** An object is known by its content and a file by its time, because its owner may change it between two games. */
  #load(given: unknown): Promise<Scenario> {
    if (typeof given === "string") {
      const key = `name ${given} ${savedAt(given)}`;
      return this.#keep(key, () => openScenario(given, { data: this.data }));
    }
    if (isRecord(given))
      return this.#keep(JSON.stringify(given), async () => parseScenario(given, "The scenario"));
    const message =
      'A game needs a scenario: a track such as "L1", the name of a scenario, or a scenario.';
    throw usageError("unknown_scenario", message);
  }

  #keep(key: string, make: () => Promise<Scenario>): Promise<Scenario> {
    const kept = this.#kept.get(key);
    if (kept) return kept;
    const made = make();
    this.#kept.set(key, made);
    made.catch(() => this.#kept.delete(key));
    return made;
  }
}

function savedAt(path: string): number | undefined {
  return existsSync(path) ? statSync(path).mtimeMs : undefined;
}

function sideOf({ name, sides }: Track, side = sides[0] ?? ""): string {
  if (sides.includes(side)) return side;
  const message = `Track ${name} is played as ${sides.join(" or ")}, not as ${JSON.stringify(side)}.`;
  throw usageError("unknown_side", message);
}
