/** Seeds to train on. Tables count up from 1, and secret ones from 2^51 or more, so none has these. */
import { checkedSeed } from "./players.js";

const FIRST_TRAINING_SEED = 2 ** 31;

/** The training seed with this number. A training seed stands for itself. */
export function trainingSeed(number: number): number {
  return FIRST_TRAINING_SEED + (checkedSeed(number) % FIRST_TRAINING_SEED);
}
