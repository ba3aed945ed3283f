/** What a variant does to an entry's skills. */
import type { Comparison, GameResult } from "@lgeneral-bench/scorer";
import { comparedGames, skillChanges } from "@lgeneral-bench/scorer/internal";
import { readSkills } from "./profile.js";
import type { OrderOptions } from "./read.js";

/** Adds `skills` to each comparison of a variant with its plain entry, if both have records. */
export async function withSkillChanges(
  dir: string,
  attempts: readonly GameResult[],
  comparisons: readonly Comparison[],
  options: OrderOptions = {},
): Promise<Comparison[]> {
  const completed: Comparison[] = [];
  for (const comparison of comparisons) {
    const games = comparison.variant === null ? [] : comparedGames(attempts, comparison);
    const [a, b] = (await Promise.all(games.map((own) => readSkills(dir, own, options)))).flat();
    completed.push(
      a && b ? { ...comparison, skills: skillChanges(a.skills, b.skills) } : comparison,
    );
  }
  return completed;
}
