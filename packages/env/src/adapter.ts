/** The parts that `Game` is built of, for an adapter that keeps a match's files and clock itself. */
export { readOrders } from "./arguments.js";
export { type Call, type CallResult, judgeOrders, outcomeOf } from "./calls.js";
export { imagine } from "./game.js";
export { type Dnf, dnfOf } from "./limits.js";
export { CALLER, controlsOf, playersOf } from "./players.js";
export { type Play, Referee } from "./referee.js";
export {
  type Answer,
  answerOf,
  asReply,
  callsOf,
  checkedCall,
  replyAnswer,
  TURN_OVER,
} from "./replies.js";
export { ScenarioShelf } from "./scenarios.js";
export { Seat, turnNumber } from "./seat.js";
export { Sittings } from "./sitting.js";
export { legendOf } from "./text/legend.js";
export { STOPPED } from "./text/news.js";
export { toolsOf } from "./tools.js";
