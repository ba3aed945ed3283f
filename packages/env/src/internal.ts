/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { readOrders, valueText } from "./arguments.js";
export { type CallResult, judgeOrders, unknownTool } from "./calls.js";
export { imagine } from "./game.js";
export { type Dnf, dnfOf, TURN_LIMITS } from "./limits.js";
export { CALLER, controlsOf } from "./players.js";
export { HTTP_GUIDE } from "./prompt/guide.js";
export { EARLIER_PROMPTS } from "./prompt/index.js";
export { type Play, Referee } from "./referee.js";
export {
  answerOf,
  asReply,
  callsOf,
  carryOn,
  checkedCall,
  replyAnswer,
  TURN_OVER,
} from "./replies.js";
export { ScenarioShelf } from "./scenarios.js";
export { Seat, turnNumber } from "./seat.js";
export { Sittings } from "./sitting.js";
export { STOPPED } from "./text/news.js";
export { endTurnTool, toolsOf } from "./tools.js";
export { entryVariant, readVariant } from "./variant.js";
