/** An entry's skills, from what the checks find in its games. docs/skills.md gives the method. */

import { plural } from "@lgeneral-bench/core";
import type { GameResult } from "@lgeneral-bench/scorer";
import {
  entryKey,
  groupsOf,
  isScored,
  mistakeRate,
  nameEntries,
  SKILL_TITLES,
  type Skill,
  type SkillCheck,
  type SkillExample,
  type SkillName,
  type SkillProfile,
} from "@lgeneral-bench/scorer/internal";
import type { Check } from "./checks/check.js";
import { CHECKS } from "./checks/index.js";
import { type Findings, findingsOf } from "./findings.js";
import { digestGames, type OrderOptions } from "./read.js";
import { REFERENCE_SKILLS } from "./reference.generated.js";

const EXAMPLES = 3;
/** A quick look judges about `total` games, and of each profile from a quick table's to a full one's. */
const QUICK = { total: 1000, least: 14, most: 70 };

interface Judged extends SkillCheck {
  definition: Check;
  /** From 0 at the allowed rate to 1 at a gross one; and 0 unless the excess is beyond doubt. */
  severity: number;
  examples: SkillExample[];
}

function judge(definition: Check, games: readonly Findings[]): Judged {
  const { name, did, among, allowed, gross } = definition;
  const found = games.flatMap(({ checks }) => checks.get(definition) ?? []);
  const counted = mistakeRate(found);
  const { mean = 0, low = 0 } = counted.rate ?? {};
  const worst = found.flatMap((each) => each.worst ?? []).sort((a, b) => b.size - a.size);
  return {
    ...{ check: name, description: `It ${did}, among ${among}.`, ...counted, allowed, definition },
    severity: low > allowed ? (mean - allowed) / (gross - allowed) : 0,
    examples: worst.slice(0, EXAMPLES).map(({ example }) => example),
  };
}

/** The examples come from the check that is nearest to a weakness. */
function examplesOf(checks: readonly Judged[]): SkillExample[] {
  const nearness = ({ rate, allowed }: Judged): number => (rate?.mean ?? 0) / allowed;
  const sorted = checks.toSorted((a, b) => b.severity - a.severity || nearness(b) - nearness(a));
  const places = groupsOf(
    sorted.flatMap(({ examples }) => examples),
    ({ text }) => text,
  );
  return places.slice(0, EXAMPLES).map(([example]) => example);
}

function summaryOf(
  name: string,
  games: number,
  faults: readonly Judged[],
  skills: readonly Skill[],
): string {
  // Some titles have an "and" of their own, so only commas part them.
  const list = (some: readonly SkillName[]): string =>
    some.map((skill) => SKILL_TITLES[skill].toLowerCase()).join(", ");
  const opening = `In ${plural(games, "game")}, ${name}`;
  const [worst, ...others] = faults;
  if (!worst) {
    const untried = skills.filter(({ rate }) => !rate).map(({ skill }) => skill);
    const caveat = untried.length > 0 ? ` Not tested: ${list(untried)}.` : "";
    return `${opening} showed no clear weakness.${caveat}`;
  }
  const { skill, did, among } = worst.definition;
  const evidence = `it ${did} in ${worst.mistakes} of ${worst.opportunities} ${among}`;
  const rest = others.map(({ definition }) => definition.skill);
  const also = rest.length > 0 ? ` Also weak: ${list(rest)}.` : "";
  return `${opening} was weakest at ${list([skill])}: ${evidence}.${also}`;
}

/** Games outside a protocol are set beside the default one's. */
function referenceProtocol(protocol: string | null): string | null {
  if (protocol === "operations") return null;
  return protocol !== null && Object.hasOwn(REFERENCE_SKILLS, protocol) ? protocol : "open";
}

function profileOf(
  { id, name, model, protocol }: Pick<SkillProfile, "id" | "name" | "model" | "protocol">,
  games: readonly Findings[],
): SkillProfile {
  const judged = CHECKS.map((check) => judge(check, games));
  const weak = judged
    .filter(({ severity }) => severity > 0)
    .sort((a, b) => b.severity - a.severity);
  const faults = groupsOf(weak, ({ definition }) => definition.skill).map(([worst]) => worst);
  const weaknesses = faults.map(({ definition }) => definition.skill);
  const reference_protocol = referenceProtocol(protocol);
  const references = Object.entries(REFERENCE_SKILLS[reference_protocol ?? ""] ?? {});
  const skills = groupsOf(judged, ({ definition }) => definition.skill).map((checks): Skill => {
    const { skill } = checks[0].definition;
    return {
      ...{ skill, title: SKILL_TITLES[skill] },
      ...mistakeRate(games.flatMap((game) => game.skills.get(skill) ?? [])),
      weak: weaknesses.includes(skill),
      reference: Object.fromEntries(references.map(([player, rates]) => [player, rates[skill]])),
      checks: checks.map(({ definition, severity, examples, ...check }) => check),
      examples: examplesOf(checks),
    };
  });
  const summary = summaryOf(name, games.length, faults, skills);
  return {
    id,
    name,
    model,
    protocol,
    games: games.length,
    weaknesses,
    summary,
    reference_protocol,
    skills,
  };
}

interface SkillOptions extends OrderOptions {
  /** The games among whose entries a name must be unique. By default, those that are judged. */
  among?: readonly GameResult[] | undefined;
  /** For pages: a large profile is made from a share of its games, those of the lowest seeds. */
  quick?: boolean | undefined;
}

/** A profile for each entry and protocol, from the scored ones among some counted results. */
export async function readSkills(
  dir: string,
  results: readonly GameResult[],
  options: SkillOptions = {},
): Promise<SkillProfile[]> {
  const entries = nameEntries(options.among ?? results);
  const scored = results.filter(({ status }) => isScored(status));
  const profiles: SkillProfile[] = [];
  const groups = groupsOf(scored, (game) => `${game.protocol} ${entryKey(game)}`);
  const tables = Math.max(1, Math.floor(QUICK.total / groups.length / QUICK.least));
  const share = options.quick ? Math.min(QUICK.most, tables * QUICK.least) : undefined;
  for (const own of groups) {
    const entry = entries.get(entryKey(own[0]));
    if (!entry) continue;
    const games = own
      .toSorted((a, b) => a.seed - b.seed || a.id.localeCompare(b.id))
      .slice(0, share);
    const findings = [...(await digestGames(dir, games, findingsOf, options)).values()];
    if (findings.length > 0)
      profiles.push(profileOf({ ...entry, protocol: own[0].protocol }, findings));
  }
  return profiles;
}
