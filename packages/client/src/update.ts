/** Keeps a state current without fetching it again. */
import { patchPlaces, patchRows } from "./patch.js";
import type { State, Update } from "./types.js";

/**
 * The state after `update`, which must start from `state`'s version: the reply to an order given
 * on that state, or to `update(state.state_version)`. `state` itself is not changed.
 */
export function applyUpdate(state: State, update: Update): State {
  const { changes, free_transports, unit_limit, forecast, news } = update;
  const { gone = [], units = [], allies = [], enemies = [] } = changes;
  // Spelled out, since spreading the reply takes longer than parsing it.
  const next: State = {
    schema: update.schema,
    state_version: update.state_version,
    turn: update.turn,
    turns: update.turns,
    phase: update.phase,
    side: update.side,
    to_move: update.to_move,
    weather: update.weather,
    next_weather: update.next_weather,
    prestige: update.prestige,
    result: update.result,
    units: patchPlaces(state.units, units, gone, allies, enemies),
    allies: patchPlaces(state.allies, allies, gone, units, enemies),
    enemies: patchPlaces(state.enemies, enemies, gone, units, allies),
    flags: patchPlaces(state.flags, changes.flags),
    reserve: changes.reserve ?? state.reserve,
    purchases: changes.purchases ?? state.purchases,
    seen: patchRows(state.seen, changes.seen),
  };
  if (free_transports) next.free_transports = free_transports;
  if (unit_limit) next.unit_limit = unit_limit;
  if (forecast) next.forecast = forecast;
  if (news) next.news = news;
  return next;
}
