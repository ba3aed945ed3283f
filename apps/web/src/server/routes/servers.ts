/** The user's model servers. A page sees the names of key variables, and never a value. */

import { serverSchema } from "@lgeneral-bench/models/internal";
import { serversPath } from "@lgeneral-bench/models/paths";
import { discoverModels, readServers, saveServers } from "@lgeneral-bench/runner";
import { Hono } from "hono";
import { z } from "zod";
import type { ServersView } from "../../contract.js";
import { readBody } from "../body.js";
import { WebError } from "../errors.js";
import { applyEdits, checkForm, editsSchema } from "../forms.js";
import { checkKeyUse, keyVariableFor } from "../keys.js";

const saveBody = editsSchema.extend({ server: z.unknown(), replaces: z.string().optional() });
const formSchema = serverSchema.superRefine(({ models }, context) => {
  for (const [index, { id }] of models.entries()) {
    if (models.findIndex((model) => model.id === id) < index)
      context.addIssue({ code: "custom", path: ["models", index], message: "is listed twice" });
  }
});
const destinationBody = z.object({
  name: z.string().trim().normalize(),
  base_url: z.string().trim().optional(),
  provider: z.string().trim().optional(),
});

export function serverRoutes(): Hono {
  return new Hono()
    .get("/", async (c) => {
      const servers = await readServers();
      const unset = servers.flatMap(({ key_env }) =>
        key_env && !process.env[key_env] ? key_env : [],
      );
      return c.json({ path: serversPath(), servers, unset } satisfies ServersView);
    })
    .put("/", async (c) => {
      const { server: sent, replaces, ...edits } = await readBody(c, saveBody);
      const saved = await readServers();
      const old = saved.find(({ name }) => name === replaces);
      const server = checkForm(applyEdits(sent, old, edits), formSchema);
      checkKeyUse(server, saved);
      const others = saved.filter((each) => each !== old);
      if (others.some(({ name }) => name.toLowerCase() === server.name.toLowerCase()))
        throw new WebError(
          "exists",
          `There is already a server ${server.name}. Give this one another name.`,
          409,
        );
      await saveServers(old ? saved.with(saved.indexOf(old), server) : [...saved, server]);
      return c.json(server);
    })
    .delete("/:name", async (c) => {
      await saveServers((await readServers()).filter(({ name }) => name !== c.req.param("name")));
      return c.json({});
    })
    .post("/key-variable", async (c) => c.json(keyVariableFor(await readBody(c, destinationBody))))
    .post("/test", async (c) => {
      const server = checkForm((await readBody(c, saveBody)).server, formSchema);
      checkKeyUse(server, await readServers());
      return c.json(await discoverModels(server));
    });
}
