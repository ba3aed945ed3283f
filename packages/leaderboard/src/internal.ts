/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export {
  type Block,
  column,
  grid,
  note,
  plainText,
  type TextColumn,
  toTerminal,
} from "./document.js";
export { explainDivision } from "./explanations.js";
export { bestRows, rankingColumns, shownTables } from "./ranking.js";
export { Redactor } from "./redact.js";
export { entryBlocks } from "./report.js";
export { formatSkills, profileTitle } from "./skills.js";
export { latestAgent } from "./threshold.js";
export { describeConditions, groupRows, type RowGroup } from "./wording.js";
