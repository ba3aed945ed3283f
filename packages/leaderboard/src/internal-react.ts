/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { SkillsView } from "./charts/SkillsView.js";
export { DivisionView } from "./DivisionView.js";
export { DataTable, type TableColumn } from "./table.js";
