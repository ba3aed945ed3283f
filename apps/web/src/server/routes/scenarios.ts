/** Opening, checking, trying and saving scenarios. */
import { countOutcomes, simulate } from "@lgeneral-bench/launcher";
import {
  bundledScenario,
  parseScenario,
  parseScenarioFile,
  playProblems,
  type Scenario,
  scenarioProblems,
  withBundledPalette,
} from "@lgeneral-bench/scenarios";
import { requirePlayable } from "@lgeneral-bench/scenarios/internal";
import { REFERENCE_MODELS } from "@lgeneral-bench/scorer/internal";
import { Hono } from "hono";
import { z } from "zod";
import type { Balance, CheckedScenario } from "../../contract.js";
import { fileBody, readBody } from "../body.js";
import { WebError } from "../errors.js";
import { formError } from "../forms.js";
import type { ScenarioLibrary } from "../library.js";
import type { HumanGames } from "../play/games.js";

const MOST_GAMES = 1000;
const BOTS = REFERENCE_MODELS.filter((name) => name.startsWith("bot/"));

const draftBody = z.object({ scenario: z.unknown(), replace: z.boolean().default(false) });
const balanceBody = z.object({
  scenario: z.unknown(),
  players: z.array(z.enum(BOTS)),
  games: z.int().min(1).max(MOST_GAMES),
});

function readDraft(draft: unknown): Scenario {
  const problems = scenarioProblems(draft);
  if (problems.length > 0) throw formError(problems);
  return parseScenario(draft);
}

export function scenarioRoutes(library: ScenarioLibrary, humanGames: HumanGames): Hono {
  return new Hono()
    .get("/new", (c) =>
      c.json({
        ...withBundledPalette(bundledScenario("Benchmark")),
        name: "My arena",
        description: "",
      }),
    )
    .get("/open", async (c) => {
      const scenario = await library.load(c.req.query("ref") ?? "", { toPlay: false });
      if (humanGames.isPlaying(scenario))
        throw new WebError(
          "in_play",
          "You are playing this scenario, and it would show what fog hides. Finish or leave that game first.",
          409,
        );
      return c.json(withBundledPalette(scenario));
    })
    .post("/import", async (c) => {
      const { name, text } = await readBody(c, fileBody);
      return c.json(withBundledPalette(parseScenarioFile(text, name)));
    })
    .post("/check", async (c) => {
      const scenario = readDraft((await readBody(c, draftBody)).scenario);
      const problems = playProblems(scenario).map(({ message }) => message);
      return c.json({ scenario, problems } satisfies CheckedScenario);
    })
    .post("/balance", async (c) => {
      const { scenario, players, games } = await readBody(c, balanceBody);
      const job = {
        scenario: requirePlayable(readDraft(scenario), ""),
        controls: players.map((name) => name.replace("bot/", "")),
        games,
      };
      const outcomes = countOutcomes(await simulate({ ...job, signal: c.req.raw.signal }));
      return c.json({ games, outcomes } satisfies Balance);
    })
    .post("/save", async (c) => {
      const { scenario, replace } = await readBody(c, draftBody);
      return c.json(await library.save(readDraft(scenario), replace));
    });
}
