/** An entry's profile of skills, as the site and the app both show it. */
import type { Skill, SkillExample, SkillProfile } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { explainProfile, referenceColumns, SKILL_COLUMNS, skillsToShow } from "../skills.js";
import { DataTable, type TableColumn } from "../table.js";
import { IntervalBar } from "./IntervalBar.js";

export interface SkillsViewProps {
  profile: SkillProfile;
  /** The address of a game's replay. A game without one gives no example. */
  replayOf: (game: string) => string | undefined;
}

const NAME: TableColumn<Skill> = {
  ...SKILL_COLUMNS.skill,
  className: "name",
  text: ({ title, weak, checks }) => (
    <span title={checks.map(({ description }) => description).join("\n")}>
      {title} {weak && <span className="weakness">weak</span>}
    </span>
  ),
};

const PLOT: TableColumn<Skill> = {
  title: "0 to 100%",
  help: "The rate and its interval.",
  align: "left",
  className: "plot",
  text: (skill) => <IntervalBar estimate={skill.rate} label={SKILL_COLUMNS.rate.text(skill)} />,
};

export function SkillsView({ profile, replayOf }: SkillsViewProps): ReactElement {
  const minor = (column: TableColumn<Skill>): TableColumn<Skill> => ({
    ...column,
    className: "minor",
  });
  const columns = [
    NAME,
    SKILL_COLUMNS.rate,
    PLOT,
    minor(SKILL_COLUMNS.count),
    ...referenceColumns(profile),
  ];
  const item = ({ game, replay, turn, text }: SkillExample): ReactElement => (
    <li key={game + replay}>
      <a href={replayOf(game) + replay}>Turn {turn}</a>: {text}
    </li>
  );
  const shown = skillsToShow(profile)
    .map((skill) => ({ ...skill, examples: skill.examples.filter(({ game }) => replayOf(game)) }))
    .filter(({ examples }) => examples.length > 0);
  return (
    <div className="skills">
      <p className="note">{explainProfile(profile)}</p>
      <DataTable label="Skills" columns={columns} rows={profile.skills} />
      {shown.map(({ skill, title, weak, examples }) => (
        <details key={skill} open={weak}>
          <summary>Worst examples: {title.toLowerCase()}</summary>
          <ul>{examples.map(item)}</ul>
        </details>
      ))}
      <blockquote>{profile.summary}</blockquote>
    </div>
  );
}
