import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CodedError } from "@lgeneral-bench/core";
import { dummyAgent } from "@lgeneral-bench/harness";
import { compareVariants } from "@lgeneral-bench/scorer/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  parseSuite,
  readResults,
  readSuite,
  runSuite,
  suiteFromFlags,
  verifyFolder,
} from "../src/index.js";
import { withSkillChanges } from "../src/orders/index.js";
import { variantFromFlags } from "../src/suite/variants.js";
import { mockServer, scratch, shortSuite } from "./support.js";

test("a variant is an entry of its own, reaches the model, verifies and pairs with the plain one", async () => {
  const dir = scratch();
  const { mock, server } = await mockServer("mock");
  writeFileSync(join(dir, "brief.md"), "Just win.\r\n");
  const variant = { briefing: "brief.md", odds: "off" };
  const models = [{ model: "mock/a" }, { model: "mock/a", variant }];
  writeFileSync(join(dir, "suite.json"), JSON.stringify({ ...shortSuite([]), models }));
  await runSuite({ dir, servers: [server], suite: readSuite(join(dir, "suite.json")) });

  const results = readResults(dir);
  expect(results.filter(({ entry }) => entry.variant?.odds === "off")).toHaveLength(2);
  const prompts = mock.requests.map(({ body }) => body.messages[0].content.slice(0, 9));
  expect(prompts).toEqual(expect.arrayContaining(["Just win.", "You comma"]));
  expect((await verifyFolder({ dir })).failures).toEqual([]);
  const pairs = compareVariants(results, "mock/a");
  const [{ games, cost, skills }] = await withSkillChanges(dir, results, pairs);
  expect(skills[0].a.opportunities).toBeGreaterThan(0);
  expect(skills[0].change.mean).toBe(skills[0].a.rate.mean - skills[0].b.rate.mean);
  expect(games).toBe(2);
  expect(cost.a.tokens_per_game).toBeLessThan(cost.b.tokens_per_game);

  // The same variant by flags is the same games, so nothing more is played.
  const asked = mock.count;
  const flags = { model: ["mock/a"], scenario: "Benchmark", turnLimit: 2 };
  const suite = suiteFromFlags({
    ...flags,
    variant: ["odds=OFF", `briefing=${join(dir, "brief.md")}`],
  });
  await runSuite({ dir, servers: [server], suite });
  expect([mock.count, readResults(dir).length]).toEqual([asked, 4]);
});

test("a suite's file cannot make a briefing of a file outside its folder", () => {
  const dir = scratch();
  mkdirSync(join(dir, "suites"));
  for (const name of ["private.txt", "suites/keys.json"]) writeFileSync(join(dir, name), "secret");
  symlinkSync(join(dir, "private.txt"), join(dir, "suites/link.md"));
  for (const briefing of ["../private.txt", join(dir, "private.txt"), "link.md", "keys.json"]) {
    const path = join(dir, "suites/suite.json");
    writeFileSync(path, JSON.stringify({ ...shortSuite(["mock/a"]), variant: { briefing } }));
    expect(() => readSuite(path)).toThrow(/must be a .md or .txt file in the suite's folder/);
  }
});

test("a variant that could not take effect is refused", async () => {
  const dir = scratch();
  for (const flag of ["odds", "odds=no", "fog=off", "history=x"])
    expect(() => suiteFromFlags({ variant: [flag] })).toThrow(/variant/);
  const suite = { ...shortSuite(["bot/cpu"]), variant: { history: 1 } };
  await expect(runSuite({ dir, suite })).rejects.toThrow(/reference players read nothing/);
  const agents = [{ model: "me/mine", agent: "mcp", createAgent: dummyAgent }];
  await expect(runSuite({ dir, suite, agents })).rejects.toThrow(/its own conversation/);
});

test("any --variant is refused by name, or gives settings that a suite can hold", () => {
  const keys = ["odds", "Notes", "history", "briefing", "__proto__", "toString", ""];
  const values = ["off", " ON", "3", "03", "-1", "1e2", "", "=", ".", "off,moves=off", "\0"];
  const flag = fc.tuple(
    ...[keys, ["=", " = ", ":", ""], values].map((of) => fc.constantFrom(...of)),
  );
  const property = fc.property(fc.array(flag, { minLength: 1, maxLength: 2 }), (parts) => {
    let variant: unknown;
    try {
      variant = variantFromFlags(parts.map((each) => each.join("")));
    } catch (error) {
      return void expect(error).toBeInstanceOf(CodedError);
    }
    const suite = { format: 1, name: "A", models: [], scenarios: [{ protocol: "open" }], variant };
    expect(parseSuite(JSON.stringify(suite), "suite.json").variant).toEqual(variant);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
