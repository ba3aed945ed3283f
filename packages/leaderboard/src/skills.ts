/** A profile of skills as columns, for the terminal, the site and the app. */
import type {
  MistakeRate,
  Skill,
  SkillChange,
  SkillProfile,
} from "@lgeneral-bench/scorer/internal";
import { type Column, textColumn } from "./columns.js";
import { type Block, column, grid, heading, note, toTerminal } from "./document.js";
import { formatPercent, NONE } from "./numbers.js";

function formatRate({ rate }: MistakeRate): string {
  if (!rate) return NONE;
  return `${formatPercent(rate.mean)} (${Math.round(100 * rate.low)}–${Math.round(100 * rate.high)})`;
}

function rightColumn(title: string, help: string, text: (skill: Skill) => string): Column<Skill> {
  return { ...textColumn(title, help, text), align: "right" };
}

export const SKILL_COLUMNS = {
  skill: textColumn<Skill>("Skill", "", ({ title }) => title),
  count: rightColumn("Mistakes", "Out of the opportunities to make one.", (skill) =>
    skill.rate ? `${skill.mistakes} of ${skill.opportunities}` : "not tested",
  ),
  rate: rightColumn("Rate", "Mistakes per opportunity, with the 95% interval.", formatRate),
};

export function referenceColumns({ skills }: SkillProfile): Column<Skill>[] {
  return Object.keys(skills[0]?.reference ?? {}).map((model) =>
    rightColumn(model, "This built-in player's rate.", ({ reference }) =>
      formatPercent(reference[model] ?? null),
    ),
  );
}

export function profileTitle({ protocol }: SkillProfile): string {
  return protocol === null ? "Skills outside a protocol" : `Skills in protocol ${protocol}`;
}

export function explainProfile({ protocol, reference_protocol }: SkillProfile): string {
  const isElsewhere = reference_protocol !== null && reference_protocol !== protocol;
  const source = isElsewhere
    ? ` The built-in players' rates are from protocol ${reference_protocol}.`
    : "";
  return `Mistakes per opportunity, judged on what the side could see. Lower is better.${source}`;
}

/** The skills that have examples, the weakest first. */
export function skillsToShow({ skills, weaknesses }: SkillProfile): Skill[] {
  const place = ({ skill, weak }: Skill): number =>
    weak ? weaknesses.indexOf(skill) : skills.length;
  return skills.filter(({ examples }) => examples.length > 0).sort((a, b) => place(a) - place(b));
}

function profileBlocks(profile: SkillProfile, withExamples: boolean): Block[] {
  const { skill, count, rate } = SKILL_COLUMNS;
  const mark = column<Skill>("Verdict", "left", ({ weak }) => (weak ? "weak" : ""));
  const examples = skillsToShow(profile)
    .filter(({ weak }) => weak || withExamples)
    .flatMap(({ title, weak, examples }) =>
      examples.slice(0, weak ? undefined : 1).map((each) => ({ title, ...each })),
    );
  const columns = [
    column<(typeof examples)[number]>("Skill", "left", ({ title }) => title),
    column<(typeof examples)[number]>(
      "Replay",
      "left",
      ({ game, replay }) => `/games/${game}${replay}`,
    ),
    column<(typeof examples)[number]>(
      "Example",
      "left",
      ({ turn, text }) => `Turn ${turn}: ${text}`,
    ),
  ];
  const how =
    "The worst examples. To watch one, run `lgeneral-bench ui` and add its replay to the app's address.";
  return [
    heading(2, `${profile.name}: ${profileTitle(profile).toLowerCase()}`),
    note(explainProfile(profile)),
    grid([skill, count, rate, mark, ...referenceColumns(profile)], profile.skills),
    ...(examples.length > 0 ? [note(how), grid(columns, examples)] : []),
    note(profile.summary),
  ];
}

/** A single profile has an example for every skill, and several have them only for weaknesses. */
export function formatSkills(profiles: readonly SkillProfile[]): string {
  if (profiles.length === 0) return "There is no scored game with a record to judge yet.";
  return toTerminal(profiles.flatMap((profile) => profileBlocks(profile, profiles.length === 1)));
}

function formatChange({ change }: SkillChange): string {
  if (!change) return NONE;
  const [mean, low, high] = [change.mean, change.low, change.high].map((value) => {
    const points = Math.round(100 * value);
    return points > 0 ? `+${points}` : String(points || 0);
  });
  return `${mean} (${low} to ${high})`;
}

export function skillChangeBlocks(name: string, changes: readonly SkillChange[]): Block[] {
  const verdict = ({ change }: SkillChange): string =>
    change && change.low > 0 ? "worse" : change && change.high < 0 ? "better" : "";
  const columns = [
    column<SkillChange>("Skill", "left", ({ title }) => title),
    column<SkillChange>("Variant", "right", ({ a }) => formatRate(a)),
    column<SkillChange>("Plain", "right", ({ b }) => formatRate(b)),
    column<SkillChange>("Change in % points", "right", formatChange),
    column<SkillChange>("Verdict", "left", verdict),
  ];
  return [
    heading(3, `Mistakes per opportunity of ${name} (95% interval):`),
    grid(columns, changes),
  ];
}
