/** A program that closes nothing, and gives up on a long poll. It must still end. */
import { sharedPool } from "../../src/index.js";
import { theatre } from "./theatre.js";

const match = await sharedPool().start({ scenario: theatre(), controls: ["remote", "remote"] });
const poll = match.client("red").update(0, { wait: 290, signal: AbortSignal.timeout(10) });
await poll.catch(() => {});
console.log((await match.client("red").act({ type: "end_turn" })).data?.done);
await match
  .client("red")
  .state({ wait: 290, signal: AbortSignal.timeout(10) })
  .catch(() => {});
