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
export { formatPoints } from "./numbers.js";
export { storedGames } from "./publication.js";
export { Redactor } from "./redact.js";
export { entryBlocks } from "./report.js";
export { formatSkills, profileTitle } from "./skills.js";
export { describeConditions } from "./wording.js";
