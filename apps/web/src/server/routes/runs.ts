/** The status and control of runs. */

import type { RunStatus } from "@lgeneral-bench/runner/folder";
import { CONTROL_COMMANDS } from "@lgeneral-bench/runner/internal/folder";
import { Hono } from "hono";
import { z } from "zod";
import type { RunDetail, RunHead } from "../../contract.js";
import { readBody } from "../body.js";
import { WebError } from "../errors.js";
import { statusRow } from "../rows.js";
import type { Runs } from "../runs.js";

const controlBody = z.object({
  command: z.enum(CONTROL_COMMANDS),
  target: z.string().min(1),
  budget: z.number().min(0).nullish(),
});

export function runRoutes(runs: Runs): Hono {
  const head = ({ games, ...run }: RunStatus): RunHead => ({
    ...run,
    fault:
      (run.driven || run.state === "done" ? null : runs.faults.get(run.id)) ??
      run.fault?.message ??
      null,
  });
  return new Hono()
    .get("/", async (c) => c.json((await runs.read()).map(head)))
    .get("/:id", async (c) => {
      const run = (await runs.read()).find(({ id }) => id === c.req.param("id"));
      if (!run)
        throw new WebError(
          "unknown_run",
          "This folder has no such run. Choose one from the list.",
          404,
        );
      const notices = runs.notices.get(run.id) ?? [];
      return c.json({ ...head(run), notices, games: run.games.map(statusRow) } satisfies RunDetail);
    })
    .post("/control", async (c) => {
      const { command, target, budget } = await readBody(c, controlBody);
      await runs.control(command, target, budget);
      return c.json({});
    });
}
