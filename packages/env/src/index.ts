/** Games of LGeneral-bench in memory, which the caller steps and reads as text. */
export { type Call, unknownTool } from "./calls.js";
export type { Game, ImagineOptions, RolloutOptions, RolloutReport } from "./game.js";
export { type Games, type GamesOptions, openGames, type StartOptions } from "./games.js";
export { TURN_LIMITS } from "./limits.js";
export { HTTP_GUIDE } from "./prompt/guide.js";
export { EARLIER_PROMPTS, PROMPT_HASH, systemPrompt } from "./prompt/index.js";
export { type Answer, carryOn, type Reply, type ReplyAnswer, TURN_OVER } from "./replies.js";
export { type ScriptedCall, type ScriptedMessage, scriptedReply } from "./scripted.js";
export { trainingSeed } from "./seeds.js";
export { endTurnTool, TOOLS, type ToolSpec } from "./tools.js";
export { entryVariant, readVariant, type Variant } from "./variant.js";
