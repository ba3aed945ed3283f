/** What env's tests share. */
import { openGames } from "../src/index.js";

export const games = await openGames({ engines: 1 });

export const move = ({ state }) => {
  const unit = state.units.find(({ moves }) => moves.length > 0);
  return { type: "move", unit: unit.at, to: unit.moves[0] };
};
