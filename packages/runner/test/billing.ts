/** A stand-in server that keeps its own bill, whatever it tells its caller. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { mockServer, scratch, shortSuite } from "./support.js";

export const PRICE = { input: 2.5, output: 15 };

export function pricedFolder() {
  const dir = scratch();
  writeFileSync(join(dir, "prices.json"), JSON.stringify({ "box/*": PRICE }));
  return dir;
}

/**
 * `habit` gives the tokens that the model `thinks`, unseen, and any part of the mock's answer. The
 * server keeps to `max_tokens` unless the habit is `limitless`, and bills no request that it refuses.
 */
export async function billingServer(habit = (_request) => ({}), games_at_once = 16) {
  const bill = { dollars: 0 };
  const reply = async (request) => {
    const {
      thinks = 1000,
      limitless,
      ...answer
    } = request.isCheck ? { thinks: 20 } : await habit(request);
    if (answer.status) return answer;
    const output = Math.min(thinks, (!limitless && request.body.max_tokens) || Infinity);
    bill.dollars += (request.tokens * PRICE.input + output * PRICE.output) / 1e6;
    const said =
      output < thinks ? { text: "So", finish: "length" } : { calls: [scriptedCall(request)] };
    return { ...said, usage: { completion_tokens: output }, ...answer };
  };
  const { mock, server } = await mockServer("box", { reply }, { games_at_once });
  const options = {
    dir: pricedFolder(),
    servers: [server],
    suite: shortSuite(["box/m"], 8, { turn_limit: 6 }),
    patience: { retries: 6, retry_seconds: 0 },
  };
  return { bill, mock, server, options };
}
