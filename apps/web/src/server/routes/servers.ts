/** The user's model servers. A page sees the names of key variables, and never a value. */
import {
  discoverModels,
  readServers,
  saveServers,
  serverSchema,
  serversPath,
} from "@lgeneral-bench/runner";
import { Hono } from "hono";
import { z } from "zod";
import type { ServersView } from "../../contract.js";
import { readBody } from "../body.js";
import { WebError } from "../errors.js";
import { checkKeyUse, keyVariableFor } from "../keys.js";

const saveBody = z.object({ server: serverSchema, replaces: z.string().optional() });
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
      const { server, replaces } = await readBody(c, saveBody);
      const saved = await readServers();
      checkKeyUse(server, saved);
      if (server.name !== replaces && saved.some(({ name }) => name === server.name))
        throw new WebError(
          "exists",
          `There is already a server ${server.name}. Give this one another name.`,
          409,
        );
      const index = saved.findIndex(({ name }) => name === replaces);
      await saveServers(index < 0 ? [...saved, server] : saved.with(index, server));
      return c.json(server);
    })
    .delete("/:name", async (c) => {
      await saveServers((await readServers()).filter(({ name }) => name !== c.req.param("name")));
      return c.json({});
    })
    .post("/key-variable", async (c) => c.json(keyVariableFor(await readBody(c, destinationBody))))
    .post("/test", async (c) => {
      const { server } = await readBody(c, saveBody);
      checkKeyUse(server, await readServers());
      return c.json(await discoverModels(server));
    });
}
