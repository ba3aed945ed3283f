/** The ladder's full table, killed 50 times on one machine and on a queue. */
import type { Figure } from "./support/figure.js";
import { surviveKills } from "./support/kills.js";

export default function durability(): Promise<Figure[]> {
  return surviveKills("open", ["--full"], 70);
}
