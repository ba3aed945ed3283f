/** The engine's solver, at the service of the generator of operations. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { Surveyor } from "@lgeneral-bench/scenarios/internal";
import { runEngine } from "./process.js";

export const surveyor: Surveyor = {
  findStart: (scenario, wanted) => runEngine("survey", { wanted, scenario }),
  findTowns: (scenario, wanted) => runEngine("survey", { wanted, scenario }),
  prove: (scenario) => runEngine("survey", { scenario }),
};

/** How players that fall short of the solver fare in an operation. */
export interface OperationMeasures {
  /** Whether an exact look-ahead of 1 turn wins, of 2 turns, and so on to 8. */
  lookahead: boolean[];
  /** Whether always making for the soonest capture wins. */
  nearest_first: boolean;
  /** The share of 20 games won by a solver that forgets one order in twenty. */
  forgetful: number;
  /** Positions in which the solver's verdict was checked by playing every order, and was wrong. */
  audited: number;
  misjudged: number;
}

/** `seed` decides which orders are forgotten. */
export function measureOperation(scenario: Scenario, seed: number): Promise<OperationMeasures> {
  return runEngine("survey", { seed, scenario });
}
