/** Puts the guards and routes together. */
import { Hono } from "hono";
import type { AppInfo } from "../contract.js";
import { limitBody } from "./body.js";
import { answerError, WebError } from "./errors.js";
import { loopbackOnly, sameOriginOnly, strictHeaders, tokenOnly } from "./guard.js";
import { ScenarioLibrary } from "./library.js";
import { pageRoutes } from "./page.js";
import type { HumanGames } from "./play/games.js";
import { choiceRoutes } from "./routes/choices.js";
import { gameRoutes } from "./routes/games.js";
import { modelRoutes } from "./routes/models.js";
import { lobbyRoutes, playRoutes } from "./routes/play.js";
import { runRoutes } from "./routes/runs.js";
import { scenarioRoutes } from "./routes/scenarios.js";
import { serverRoutes } from "./routes/servers.js";
import { suiteRoutes } from "./routes/suites.js";
import type { Runs } from "./runs.js";

interface AppParts {
  folder: { dir: string; data?: string | undefined };
  token: string | undefined;
  onlyPlay: boolean;
  runs: Runs;
  humanGames: HumanGames;
}

export function createApp({ folder, token, onlyPlay, runs, humanGames }: AppParts): Hono {
  const app = new Hono().onError(answerError);
  app.use(strictHeaders, token === undefined ? loopbackOnly : tokenOnly(token));
  app.use((c, next) => {
    c.header("cache-control", "no-store");
    return next();
  });
  app.use("/api/*", sameOriginOnly, limitBody);

  app.get("/healthz", (c) => {
    const {
      state_version = null,
      turn = null,
      to_move = null,
      result = null,
    } = humanGames.current?.view().state ?? {};
    return c.json({ schema: 3, state_version, turn, to_move, result });
  });
  app.get("/api/app", (c) => c.json({ only_play: onlyPlay } satisfies AppInfo));
  app.route("/api/play", playRoutes(humanGames));
  app.route("/api/games", gameRoutes(folder.dir, onlyPlay ? undefined : runs, humanGames));
  if (!onlyPlay) {
    const library = new ScenarioLibrary(folder.dir, folder.data);
    app.route("/api/play", lobbyRoutes(humanGames, library));
    app.route("/api/choices", choiceRoutes(library));
    app.route("/api/runs", runRoutes(runs));
    app.route("/api/models", modelRoutes(folder.dir, runs));
    app.route("/api/suites", suiteRoutes(folder, library, runs));
    app.route("/api/servers", serverRoutes());
    app.route("/api/scenarios", scenarioRoutes(library, humanGames));
  }
  app.all("/api/*", (c) => {
    throw new WebError("not_found", `This app has no ${c.req.method} ${c.req.path}.`, 404);
  });
  return app.route("/", pageRoutes());
}
