/** What a protocol is made of. */
import type { PointsTable } from "./points.js";
import type { Scale } from "./scale.js";

export const PROTOCOL_NAMES = ["open", "pg", "hard", "fresh", "rated", "operations"] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

export interface Track {
  name: string;
  /** Which count of seeds the track is played on. */
  kind: keyof SeedCounts;
  scenario: string;
  /** Each seed has a scenario of its own. */
  generated?: true;
  /** Where that is an arena, the level to generate it at. */
  freshLevel?: 1 | 2 | 3;
  /** The sides that the model plays. */
  sides: readonly string[];
  /** The opponent's, unless it is left as the scenario has it. */
  aggression?: number;
  weight: number;
  points: PointsTable;
}

export interface Protocol {
  name: ProtocolName;
  /** Scores compare only within a version. */
  version: number;
  summary: string;
  opponent: string;
  tracks: readonly Track[];
  /** No reference rows can ship for it, so a model's run plays them as well. */
  playsReferences?: true;
  /** With one, the games follow from the results, and the score is a place on it. */
  scale?: Scale;
}

export interface SeedCounts {
  arena: number;
  poland: number;
}
