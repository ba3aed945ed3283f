/** The hex board and the replay viewer, as React components. Their styles are in `./style.css`. */
export { Board, type BoardHandle, type BoardProps } from "./Board.js";
export { type Catalogue, makeCatalogue } from "./catalogue.js";
export { describeEvent, describeMistake, describeOrders, describeResult } from "./describe.js";
export { MistakeLines } from "./replay/MistakeLines.js";
export { OrderLog } from "./replay/OrderLog.js";
export { Replay, type ReplayProps } from "./replay/Replay.js";
export type { Recording } from "./replay/timeline.js";
export { type ReplayPlace, useReplayPlace } from "./replay/useReplayPlace.js";
export type { ReplayView } from "./replay/view.js";
export { Scoreboard } from "./Scoreboard.js";
export { TerrainIcon } from "./terrain/TerrainIcon.js";
export type { AttackMark, BoardPosition, BoardScenario, Marks } from "./types.js";
export { UnitIcon } from "./units/UnitIcon.js";
