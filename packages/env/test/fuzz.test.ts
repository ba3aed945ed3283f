/** Seeded fuzzing of what users and models type. RUNS=20 multiplies the inputs. */
import { CodedError } from "@lgeneral-bench/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TOOLS } from "../src/index.js";
import { readReply, replySchema } from "../src/reply/index.js";
import { TOOL_NAMES } from "../src/tools.js";
import { readVariant } from "../src/variant.js";
import { games } from "./support.js";

const runs = (count) => ({ seed: 1, numRuns: count * Number(process.env.RUNS ?? 1) });
/** JSON can hold an object that cannot be made a string. */
const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const joined = (pieces, maxLength) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });

/** What `work` gives, or undefined if it was refused as a user's mistake. */
async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof CodedError) || error.code === "internal") throw error;
    expect(error.message).not.toMatch(/undefined|NaN\b(?!")|\[object/);
    return undefined;
  }
}

test("a variant is refused, or comes out in a form that reads as itself", async () => {
  const key = fc.constantFrom("briefing", "notes", "odds", "moves", "history", "__proto__", "Odds");
  const word = fc.constantFrom("off", " OFF ", "on", "2", "1e3", "-1", "", ".", "\0", 2.5, false);
  const value = fc.oneof(word, junk, fc.record({ text: fc.oneof(fc.string(), junk) }));
  const property = fc.asyncProperty(fc.dictionary(key, value, { maxKeys: 2 }), async (given) => {
    const variant = await unlessRefused(() => readVariant(given));
    expect(readVariant(variant)).toEqual(variant);
  });
  await fc.assert(property, runs(500));
});

test("a scenario's name is refused, or starts a game", async () => {
  const number = fc.constantFrom(
    ...["0", "1", "2", "007", "-1", "1.5", "1e3", "0x2", "٣", "", " 1", "99", "80v100", "0v0"],
    ...["9007199254740991", "9007199254740992", "9".repeat(400), "10V130", "\0", "..", "L9"],
  );
  const kind = fc.constantFrom("battle", " Battle", "operations", "operation", "rated", "fresh");
  const name = fc.tuple(kind, fc.array(number, { maxLength: 3 })).map((it) => it.flat().join("/"));
  const property = fc.asyncProperty(name, async (scenario) => {
    const game = await unlessRefused(() => games.start({ scenario, opponent: "bot/cpu" }));
    if (game) expect(game.state.units.length).toBeGreaterThan(0);
    await game?.close();
  });
  await fc.assert(property, runs(100));
});

/** Any value that a server could give, holding a reply to this schema. */
function valuesOf(schema) {
  const { type, anyOf, properties, required, items, minItems, maxItems } = schema;
  if (anyOf) return fc.oneof(...anyOf.map(valuesOf));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (items) {
    const size = { minLength: minItems, maxLength: Math.min(maxItems, 3) };
    return fc.array(valuesOf(items), size);
  }
  if (properties) {
    const fields = Object.entries(properties).map(([name, field]) => [name, valuesOf(field)]);
    return fc.record(Object.fromEntries(fields), { requiredKeys: required, noNullPrototype: true });
  }
  if (type === "integer")
    return fc.integer({ min: schema.minimum ?? 0, max: schema.maximum ?? 14 });
  if (type === "null") return fc.constant(null);
  return joined(["a", '"', "\\", "</think>", "<tool_call>", '{"name":"act"}', "end_turn()"], 5);
}

test.each([false, true])(
  "a reply that fits the schema is read whole (nullable: %s)",
  (nullable) => {
    const property = fc.property(valuesOf(replySchema(TOOLS, { nullable })), ({ calls }) => {
      const read = readReply(JSON.stringify({ calls }), TOOL_NAMES).calls;
      expect(read.map(({ name, arguments: args }) => ({ name, arguments: args }))).toEqual(calls);
    });
    fc.assert(property, runs(300));
  },
);

test("whatever a model writes, step answers with text, and the game goes on", async () => {
  const text = joined(
    [
      ...['{"name":', '"act"', '"get_state"', ',"arguments":', '{"actions":', "[", "]", "{", "}"],
      ...['{"type":"move","unit":[3,5],"to":', "[4,5]", '{"toString":1}', "1e999", "null", ","],
      ...["act(", "actions=", ")", "<tool_call>", "</tool_call>", "<think>", "</think>", "\ud800"],
    ],
    14,
  );
  const call = fc.record({
    name: fc.oneof(fc.constantFrom("act", "get_state"), junk),
    arguments: fc.oneof(junk, fc.dictionary(fc.constantFrom("actions", "unit", "area"), junk)),
  });
  const reply = fc.oneof(
    text,
    valuesOf(replySchema(TOOLS, { nullable: true })).map((it) => JSON.stringify(it)),
    call.map((it) => JSON.stringify(it)),
    fc.record({ calls: fc.array(call, { maxLength: 1 }) }),
  );
  const start = await games.start({ scenario: "L1" });
  const property = fc.asyncProperty(reply, async (given) => {
    const game = await start.clone();
    expect((await game.step(given)).text).toMatch(/\w/);
    expect(await game.call("end_turn")).toMatchObject({ refused: false });
    await game.close();
  });
  await fc.assert(property, runs(150));
});
