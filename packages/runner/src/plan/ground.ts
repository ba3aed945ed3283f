/** Loads the scenarios that games are played on, each once, and sets them up for a side. */
import { CodedError } from "@lgeneral-bench/core";
import {
  parseScenario,
  type Scenario,
  scenarioSchema,
  withAggression,
  withTurnLimit,
} from "@lgeneral-bench/scenarios";
import { requirePlayable } from "@lgeneral-bench/scenarios/internal";
import { scenarioHash } from "@lgeneral-bench/scenarios/node";
import type { Level, Track } from "@lgeneral-bench/scorer/internal";
import { openScenario } from "../scenario.js";
import type { SuiteScenario } from "../suite/schema.js";

/** A scenario exactly as it is played. */
export interface Ground {
  scenario: Scenario;
  hash: string;
}

export interface Setup {
  /** By side. */
  aggression: Readonly<Record<string, number>>;
  /** Null for the scenario's own. */
  turnLimit: number | null;
}

export class Grounds {
  private readonly loaded = new Map<unknown, Promise<Scenario>>();
  private readonly grounds = new Map<Scenario, Map<string, Ground>>();

  /** `data` is an LGeneral data folder. */
  constructor(private readonly data?: string) {}

  ofLevel(level: Level, seed: number, side: string): Promise<Scenario> {
    return this.load(level.scenario(seed, side));
  }

  ofTrack(track: Track, seed: number): Promise<Scenario> {
    return this.load(track.freshLevel ? `fresh/L${track.freshLevel}/${seed}` : track.scenario);
  }

  /** The scenario of a suite's item that is not a protocol. */
  async ofItem({ scenario, fresh, scenario_hash }: SuiteScenario): Promise<Scenario> {
    const size = fresh?.size ? `/${fresh.size.width}x${fresh.size.height}` : "";
    const loaded = await this.load(scenario ?? `fresh/L${fresh?.level}/${fresh?.seed}${size}`);
    if (scenario_hash === undefined || scenario_hash === scenarioHash(loaded)) return loaded;
    const message = `${loaded.name} is not the same here as where the suite was made, so its games would differ. Install the same version of it, or remove its scenario_hash from the suite.`;
    throw new CodedError("scenario_changed", message);
  }

  setUp(base: Scenario, setup: Setup): Ground {
    const variants = this.grounds.get(base) ?? new Map<string, Ground>();
    this.grounds.set(base, variants);
    const key = JSON.stringify(setup);
    const known = variants.get(key);
    if (known) return known;
    const scenario = Object.entries(setup.aggression).reduce(
      (changed, [side, aggression]) => withAggression(changed, side, aggression),
      setup.turnLimit ? withTurnLimit(base, setup.turnLimit) : base,
    );
    // Parsing puts the keys in one order, so that a game's record is the same bytes wherever it is played.
    const ground = { scenario: scenarioSchema.parse(scenario), hash: scenarioHash(scenario) };
    variants.set(key, ground);
    return ground;
  }

  private load(source: string | object): Promise<Scenario> {
    const loading =
      this.loaded.get(source) ??
      (typeof source === "string"
        ? openScenario(source, { data: this.data })
        : Promise.resolve(requirePlayable(parseScenario(source, "The suite's scenario"))));
    this.loaded.set(source, loading);
    return loading;
  }
}
