/** Seeded fuzzing of what Python may send. RUNS=20 multiplies the inputs. */
import { errorCode } from "@lgeneral-bench/core";
import { seededRandom } from "@lgeneral-bench/scorer/testing";
import { expect, test } from "vitest";
import { batch, close, reset } from "../src/bridge/episodes.js";

const RUNS = Number(process.env.RUNS ?? 1);
const OPTIONS = { scenario: "L1", observation: "text", reward: "final", seeds: "training" };
const ATOMS = [null, true, 0, -1, 1.5, 2 ** 53, "", "act", "length", "{", "self", { toString: 1 }];

/** JSON in which the names that the bridge looks for are common. */
function jsonOf(random, keys, depth = 3) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = () => Array.from({ length: pick([1, 1, 2]) }, () => jsonOf(random, keys, depth - 1));
  const kind = depth === 0 ? 0 : pick([0, 1, 2, 2]);
  if (kind === 0) return pick(ATOMS);
  return kind === 1 ? some() : Object.fromEntries(some().map((value) => [pick(keys), value]));
}

test("no action loses the answers of its batch", async () => {
  const random = seededRandom(1);
  const keys = "name arguments function role text content calls tool_calls actions type stop";
  const ids = Array.from({ length: 25 }, (_, id) => id);
  for (let round = 0; round < 8 * RUNS; round++) {
    await batch(0, OPTIONS, [], ids);
    const actions = ids.map(() => jsonOf(random, keys.split(" ")));
    const steps = await batch(0, OPTIONS, actions, Array(ids.length).fill(null));
    for (const [text, reward] of steps) expect([typeof text, reward]).toEqual(["string", 0]);
  }
  close(ids);
});

test("a wrong option or seed is refused with a code", async () => {
  const random = seededRandom(1);
  const names = ["scenario", "side", "opponent", "variant", "limits", "seed"];
  for (let round = 0; round < 120 * RUNS; round++) {
    const wrong = { [names[round % names.length]]: jsonOf(random, ["axis", "allies", "odds"], 1) };
    const { seed = 1, ...options } = { ...OPTIONS, ...wrong };
    const error = await reset(0, options, seed).then(
      () => undefined,
      (thrown) => thrown,
    );
    if (error) expect(errorCode(error), `${JSON.stringify(wrong)}: ${error.stack}`).toBeTruthy();
  }
  close([0]);
});
