/** The terms of LGeneral's data sets. They go in a scenario's `credit`, and so outlast any renaming or editing. */
import type { Scenario } from "./schema.js";

const TERMS = {
  kukgen: "from LGeneral's data (CC BY-SA 3.0)",
  pg: "from Panzer General's data (not free)",
};

/** `sources` are the scenario's folder and the files that it names, such as `pg.udb` or `pg/map01`. */
export function withTerms(scenario: Scenario, sources: readonly string[]): Scenario {
  const sets = sources.map((source) => source.split(/[./]/)[0]);
  const terms = Object.entries(TERMS)
    .filter(([set, words]) => sets.includes(set) && !scenario.credit.includes(words))
    .map(([, words]) => words);
  return { ...scenario, credit: [scenario.credit, ...terms].filter(Boolean).join(", ") };
}

/** Whether it holds Panzer General's data, which must not be published. */
export function isUnfree({ credit = "" }: { credit?: string }): boolean {
  return credit.includes(TERMS.pg);
}
