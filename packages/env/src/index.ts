/** One side's game as text. */
export { BadArguments, readOrders } from "./arguments.js";
export {
  type Call,
  type CallContext,
  type CallResult,
  judgeOrders,
  nothingPlayed,
  playCall,
  unknownTool,
} from "./calls.js";
export type { Plan } from "./foresight.js";
export { LIMITS } from "./limits.js";
export { HTTP_GUIDE, REMINDERS } from "./prompt/guide.js";
export { PROMPT_HASH, systemPrompt } from "./prompt/index.js";
export { type ScriptedCall, type ScriptedMessage, scriptedReply } from "./scripted.js";
export { Seat, turnNumber } from "./seat.js";
export { type Legend, legendOf } from "./text/legend.js";
export { formatResult } from "./text/news.js";
export { formatOpening, formatState } from "./text/state.js";
export { TOOLS, type ToolSpec } from "./tools.js";
