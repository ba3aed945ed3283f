/** `skills`: where each entry gains and loses, from the games that it has played. */
import { formatSkills } from "@lgeneral-bench/leaderboard/internal";
import { readSkills } from "@lgeneral-bench/runner/internal/orders";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { chosenGames } from "./read-results.js";

interface SkillsFlags extends CommonOptions {
  protocol?: string;
}

export async function skills(entry: string | undefined, flags: SkillsFlags): Promise<void> {
  const { all, games } = chosenGames(flags, entry);
  const profiles = await readSkills(flags.dir, games, { among: all, warn: console.error });
  print(flags, { profiles }, () => formatSkills(profiles));
}
