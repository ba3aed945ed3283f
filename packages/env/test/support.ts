/** What env's tests share. */
import { afterAll } from "vitest";
import { openGames } from "../src/index.js";

export const games = await openGames({ engines: 1 });
afterAll(() => games.close());

export const move = ({ state }) => {
  const unit = state.units.find(({ moves }) => moves.length > 0);
  return { type: "move", unit: unit.at, to: unit.moves[0] };
};
