/** What forms offer to choose from. */
import {
  SERVER_KINDS,
  THINKING_LEVELS,
  TOOL_MODES,
  WEEKDAYS,
} from "@lgeneral-bench/models/internal";
import { readServers } from "@lgeneral-bench/runner";
import { ORDER_KINDS } from "@lgeneral-bench/scenarios/internal";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { REFERENCE_MODELS } from "@lgeneral-bench/scorer/internal";
import { Hono } from "hono";
import type { Choices } from "../../contract.js";
import type { ScenarioLibrary } from "../library.js";

export function choiceRoutes(library: ScenarioLibrary): Hono {
  return new Hono()
    .get("/scenarios", async (c) => c.json(await library.list()))
    .get("/", async (c) => {
      const catalogued = (await readServers()).flatMap(({ name, models }) =>
        models.map(({ id }) => `${name}/${id}`),
      );
      return c.json({
        protocols: Object.values(PROTOCOLS).map(({ name, summary, tracks, scale }) => ({
          name,
          summary,
          tracks: tracks.map((track) => track.name),
          games: scale?.games ?? null,
        })),
        thinking: THINKING_LEVELS,
        tool_modes: TOOL_MODES,
        server_kinds: SERVER_KINDS,
        weekdays: WEEKDAYS,
        order_kinds: ORDER_KINDS,
        models: [...REFERENCE_MODELS, "bot/solver", ...catalogued],
      } satisfies Choices);
    });
}
