/** What a replay shares with the panels beside it. */
import type { Order, Position } from "@lgeneral-bench/client";
import type { Catalogue } from "../catalogue.js";
import type { Recording } from "./timeline.js";
import type { ReplayPlace } from "./useReplayPlace.js";

export interface ReplayView {
  record: Recording;
  position: Position;
  catalogue: Catalogue;
  goTo(step: number): void;
  /** The orders that are drawn on the board. They go when the replay moves on. */
  plan: readonly Order[] | undefined;
  /** Goes to a place, and draws orders on it. */
  showPlan(place: ReplayPlace, orders: readonly Order[]): void;
}
