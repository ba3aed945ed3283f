/** The parts of the package that need Node: files, data folders and hashes. */
export { type DataOptions, dataFolders, userDataFolder } from "./files/data-folders.js";
export { type ImportReport, importGameData } from "./files/import-data.js";
export { type BrokenScenario, listScenarios, type ScenarioList } from "./files/list.js";
export { type LoadOptions, loadScenario, scenarioHash } from "./files/load.js";
