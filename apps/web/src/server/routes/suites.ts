/** The suites of the results folder. */

import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorMessage } from "@lgeneral-bench/core";
import {
  exportSuite,
  listSuites,
  loadSuite,
  parseSuite,
  type Suite,
  saveSuite,
} from "@lgeneral-bench/runner";
import { folderPaths } from "@lgeneral-bench/runner/folder";
import { suiteSchema } from "@lgeneral-bench/runner/internal";
import { Hono } from "hono";
import { z } from "zod";
import type { SavedSuite } from "../../contract.js";
import { fileBody, readBody } from "../body.js";
import { WebError } from "../errors.js";
import { applyEdits, checkForm, editsSchema } from "../forms.js";
import type { ScenarioLibrary } from "../library.js";
import type { Runs } from "../runs.js";

const saveBody = editsSchema.extend({ suite: z.unknown(), create: z.boolean() });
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
  /** Only for a name that `listSuites` gave, or that `saveSuite` took. */
  const pathOf = (file: string): string => join(folderPaths(dir).suites, `${file}.json`);

  /** As it is written: `loadSuite` makes its paths absolute. */
  function read(file: string): SavedSuite {
    try {
      const suite = parseSuite(readFileSync(pathOf(file), "utf8"), pathOf(file));
      return { file, suite: { name: file, ...suite } };
    } catch (error) {
      return { file, fault: errorMessage(error) };
    }
  }

  /** A suite that is given a new name moves to a file of that name. Returns its file. */
  function save(
    file: string,
    { suite: sent, create, ...edits }: z.output<typeof saveBody>,
  ): string {
    const files = listSuites(dir);
    const old = !create && files.includes(file) ? read(file) : undefined;
    if (old?.fault) throw new WebError("invalid_file", old.fault);
    const suite = checkForm(applyEdits(sent, old?.suite, edits), suiteSchema);
    const target = old && suite.name && suite.name !== old.suite?.name ? suite.name : file;
    // Some file systems ignore letter case.
    if (files.some((each) => each !== old?.file && each.toLowerCase() === target.toLowerCase())) {
      const message = `There is already a suite ${target}. Give this one another name.`;
      throw new WebError("exists", message, 409);
    }
    // A path that the user wrote into the file may stay, but a page adds none.
    const written = old?.suite ? namedScenarios(old.suite) : [];
    for (const ref of namedScenarios(suite)) if (!written.includes(ref)) library.check(ref);
    saveSuite(dir, target, suite);
    if (old && target !== file) {
      // Through the old name, so that nothing is deleted where both names are one file.
      renameSync(pathOf(target), pathOf(file));
      renameSync(pathOf(file), pathOf(target));
    }
    return target;
  }

  return new Hono()
    .get("/", (c) => c.json(listSuites(dir).map(read)))
    .post("/parse", async (c) => {
      const { name, text } = await readBody(c, fileBody);
      return c.json(parseSuite(text, name));
    })
    .put("/:name", async (c) => c.json(save(c.req.param("name"), await readBody(c, saveBody))))
    .delete("/:name", (c) => {
      const file = c.req.param("name");
      if (!listSuites(dir).includes(file))
        throw new WebError("unknown_suite", "This folder has no such suite.", 404);
      rmSync(pathOf(file));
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
