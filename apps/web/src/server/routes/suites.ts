/** The suites of the results folder. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  deleteSuite,
  exportSuite,
  listSuites,
  loadSuite,
  parseSuite,
  type Suite,
  saveSuite,
  suiteSchema,
} from "@lgeneral-bench/runner";
import { folderPaths } from "@lgeneral-bench/runner/folder";
import { Hono } from "hono";
import { z } from "zod";
import { readBody } from "../body.js";
import { WebError } from "../errors.js";
import type { ScenarioLibrary } from "../library.js";
import type { Runs } from "../runs.js";

const fileBody = z.object({ name: z.string(), text: z.string() });
const saveBody = z.object({ suite: suiteSchema, create: z.boolean() });
const startBody = z.object({ budget: z.number().min(0).optional() });

function namedScenarios(suite: Suite): string[] {
  return suite.scenarios.flatMap(({ scenario }) => (typeof scenario === "string" ? scenario : []));
}

export function suiteRoutes(
  folder: { dir: string; data?: string | undefined },
  library: ScenarioLibrary,
  runs: Runs,
): Hono {
  const { dir } = folder;
  /** As it is written. `loadSuite`, which also checks the name, makes its paths absolute. */
  const read = (name: string): Suite => {
    loadSuite(dir, name);
    return parseSuite(readFileSync(join(folderPaths(dir).suites, `${name}.json`), "utf8"));
  };
  return new Hono()
    .get("/", (c) => c.json(listSuites(dir)))
    .post("/parse", async (c) => {
      const { name, text } = await readBody(c, fileBody);
      return c.json(parseSuite(text, name));
    })
    .get("/:name", (c) => c.json(read(c.req.param("name"))))
    .put("/:name", async (c) => {
      const name = c.req.param("name");
      const { suite, create } = await readBody(c, saveBody);
      const exists = listSuites(dir).includes(name);
      if (exists && create)
        throw new WebError(
          "exists",
          `There is already a suite ${name}. Give this one another name.`,
          409,
        );
      // A path that the user wrote into the file may stay, but a page adds none.
      const written = exists ? namedScenarios(read(name)) : [];
      for (const ref of namedScenarios(suite)) if (!written.includes(ref)) library.check(ref);
      saveSuite(dir, name, suite);
      return c.json({});
    })
    .delete("/:name", (c) => {
      deleteSuite(dir, c.req.param("name"));
      return c.json({});
    })
    .get("/:name/export", async (c) =>
      c.json(await exportSuite(loadSuite(dir, c.req.param("name")), folder)),
    )
    .post("/:name/start", async (c) => {
      const { budget } = await readBody(c, startBody);
      return c.json({ run: await runs.start(loadSuite(dir, c.req.param("name")), budget) });
    });
}
