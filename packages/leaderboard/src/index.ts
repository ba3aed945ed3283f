/** A scorer's board as text: for a terminal, as Markdown and as CSV. It runs in a browser too. */
// biome-ignore lint/performance/noReExportAll: it is one name, under which every column is found.
export * as columns from "./columns.js";
export { formatComparisons } from "./comparison.js";
export { formatCsv } from "./csv.js";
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
export {
  formatCount,
  formatDollars,
  formatPercent,
  formatSeconds,
  formatSigned,
  plural,
} from "./numbers.js";
export { type Publication, preparePublication, type Settings } from "./publication.js";
export { bestRows, rankingColumns, shownTables } from "./ranking.js";
export { Redactor } from "./redact.js";
export {
  entryBlocks,
  formatMarkdown,
  formatTerminal,
  type ReportOptions,
} from "./report.js";
export { formatSkills, profileTitle } from "./skills.js";
export {
  checkThreshold,
  latestAgent,
  owedByLatestRun,
  type Threshold,
  type ThresholdCheck,
} from "./threshold.js";
export {
  describeConditions,
  divisionTitle,
  groupRows,
  type RowGroup,
  tableTitle,
} from "./wording.js";
