/** A human's game. Everything sent from here came from the engine under the human's own token. */
import type { Order } from "@lgeneral-bench/client";
import { THINKING_LEVELS } from "@lgeneral-bench/models/internal";
import { Hono } from "hono";
import { z } from "zod";
import { readBody } from "../body.js";
import type { ScenarioLibrary } from "../library.js";
import { type HumanGames, openOpponent } from "../play/games.js";

const startBody = z.object({
  model: z.string().trim().min(1),
  scenario: z.string(),
  side: z.string().optional(),
  thinking: z.enum(THINKING_LEVELS).optional(),
});
/** The engine checks the order itself. */
const orderBody = z.object({ order: z.looseObject({ type: z.string() }), state_version: z.int() });

export function playRoutes(games: HumanGames): Hono {
  return new Hono()
    .get("/", (c) => c.json(games.current?.view() ?? null))
    .get("/scenario", (c) => c.json(games.require().scenario))
    .post("/order", async (c) => {
      const { order, state_version } = await readBody(c, orderBody);
      const game = games.require();
      await game.order(order as Order, state_version);
      return c.json(game.view());
    })
    .post("/retry", async (c) => {
      await games.require().retry();
      return c.json({});
    });
}

/** Starting, continuing and leaving games, which a page may not do when the command line chose the game. */
export function lobbyRoutes(games: HumanGames, library: ScenarioLibrary): Hono {
  return new Hono()
    .post("/", async (c) => {
      const { model, scenario: ref, side, thinking } = await readBody(c, startBody);
      const scenario = await library.load(ref);
      const opponent = await openOpponent(model, { thinking });
      return c.json((await games.start({ ...opponent, scenario, side })).view());
    })
    .get("/games", (c) => c.json(games.shelf.list()))
    .post("/games/:id", async (c) => {
      const { model } = await readBody(c, startBody.pick({ model: true }).partial());
      return c.json((await games.continue(c.req.param("id"), model)).view());
    })
    .delete("/", async (c) => {
      await games.leave();
      return c.json(null);
    });
}
