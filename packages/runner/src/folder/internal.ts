/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { findTargets } from "./control.js";
export { findGameId } from "./find.js";
export { CONTROL_COMMANDS, type ControlCommand, type RunSettings } from "./run-files.js";
export { BUILT_IN, GAME_STATES, type GameCounts, type ServerStatus } from "./status-types.js";
