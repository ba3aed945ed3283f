/** Keeps a state current without fetching it again. */
import { patchPlaces, patchRows } from "./patch.js";
import type { ActionReply, State, Update } from "./types.js";

/**
 * The state after `update`, which must start from `state`'s version: the reply to an order given
 * on that state, or to `update(state.state_version)`. `state` itself is not changed.
 */
export function applyUpdate(state: State, update: Update): State {
  const { changes, events, done, skipped, stopped, ...progress } = update as ActionReply;
  const { gone = [], units = [], allies = [], enemies = [] } = changes;
  const vacated = [...gone, ...units, ...allies, ...enemies];
  return {
    ...progress,
    units: patchPlaces(state.units, units, vacated),
    allies: patchPlaces(state.allies, allies, vacated),
    enemies: patchPlaces(state.enemies, enemies, vacated),
    flags: patchPlaces(state.flags, changes.flags),
    reserve: changes.reserve ?? state.reserve,
    purchases: changes.purchases ?? state.purchases,
    seen: patchRows(state.seen, changes.seen),
  };
}
