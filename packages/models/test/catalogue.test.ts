import { builtinProviders } from "@earendil-works/pi-ai/providers/all";
import { expect, test } from "vitest";
import { BUILTIN_PROVIDERS } from "../src/builtin-providers.js";
import { knownProvider } from "../src/catalogue.js";
import { loadPrices, openModel } from "../src/index.js";
import { isolatedEnv } from "./support.js";

test("every chat model that pi knows can be opened", async () => {
  const env = isolatedEnv();
  const all = builtinProviders().filter((provider) => provider.getModels().length > 0);
  expect(BUILTIN_PROVIDERS).toEqual(all.map(({ id }) => id));
  for (const provider of all) {
    for (const { id, api } of provider.getModels()) {
      expect((await openModel({ model: `${provider.id}/${id}` }, { env })).model.api).toBe(api);
    }
  }
});

test("prices come from the user's file, then pi's catalogue, and are otherwise unknown", async () => {
  const own = {
    "OpenAI/GPT-4o-mini ": { input: "1", output: 2 },
    "box/*": { input: 0, output: 0 },
  };
  const env = isolatedEnv({ "prices.json": own });
  const [unpriced] = (await knownProvider("nvidia", env)).models;
  const names = [
    "openai/gpt-4o",
    "openai/gpt-4o-mini",
    "box/m",
    "local/m",
    `nvidia/${unpriced.id}`,
  ];
  expect(await loadPrices(names, { env })).toEqual({
    "openai/gpt-4o": { input: 2.5, output: 10, cached: 1.25 },
    "openai/gpt-4o-mini": { input: 1, output: 2 },
    "box/m": { input: 0, output: 0 },
  });
});
