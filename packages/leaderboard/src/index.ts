/** A scorer's board as text: for a terminal, as Markdown and as CSV. It runs in a browser too. */
// biome-ignore lint/performance/noReExportAll: it is one name, under which every column is found.
export * as columns from "./columns.js";
export { formatComparisons } from "./comparison.js";
export { formatCsv } from "./csv.js";
export {
  formatCount,
  formatDollars,
  formatPercent,
  formatSeconds,
  formatSigned,
} from "./numbers.js";
export { type Publication, preparePublication, type Settings } from "./publication.js";
export { formatMarkdown, formatTerminal, type ReportOptions } from "./report.js";
export {
  checkThreshold,
  owedByLatestRun,
  type Threshold,
  type ThresholdCheck,
} from "./threshold.js";
export { divisionTitle, tableTitle } from "./wording.js";
