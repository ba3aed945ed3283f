/** Fails when a file generated from engine/openapi.yaml is stale; `pnpm generate` rewrites them. */
import { readFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import { expect, test } from "vitest";
import { parse } from "yaml";

const contract = new URL("../../../engine/openapi.yaml", import.meta.url);

test("the types are those of the contract", async () => {
  const banner = "/** Generated from engine/openapi.yaml by `pnpm generate`. Do not edit. */\n";
  const types = astToString(await openapiTS(contract));
  await expect(banner + types).toMatchFileSnapshot("./schema.generated.ts");
});

test("the JSON that the engine serves is the contract", async () => {
  const json = `${JSON.stringify(parse(readFileSync(contract, "utf8")))}\n`;
  await expect(json).toMatchFileSnapshot("../../../engine/src/program/openapi.generated.json");
});
