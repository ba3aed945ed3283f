/** `skills`: where each entry gains and loses, from the games that it has played. */
import { formatSkills } from "@lgeneral-bench/leaderboard/internal";
import { readSkills } from "@lgeneral-bench/runner/internal/orders";
import { countedResults } from "@lgeneral-bench/scorer";
import { gamesOfEntry } from "@lgeneral-bench/scorer/internal";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { ofProtocol, readAttempts } from "./read-results.js";

interface SkillsFlags extends CommonOptions {
  protocol?: string;
}

export async function skills(entry: string | undefined, flags: SkillsFlags): Promise<void> {
  const all = countedResults(ofProtocol(readAttempts(flags.dir), flags.protocol));
  const games = entry === undefined ? all : gamesOfEntry(all, entry);
  const profiles = await readSkills(flags.dir, games, { among: all, warn: console.error });
  print(flags, { profiles }, () => formatSkills(profiles));
}
