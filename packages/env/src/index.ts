/** Games of LGeneral-bench in memory, which the caller steps and reads as text. */
export type { Call } from "./calls.js";
export type { Game, ImagineOptions, RolloutOptions, RolloutReport } from "./game.js";
export { type Games, type GamesOptions, openGames, type StartOptions } from "./games.js";
export { PROMPT_HASH, systemPrompt } from "./prompt/index.js";
export type { Answer, Reply, ReplyAnswer } from "./replies.js";
export { type ScriptedMessage, scriptedReply } from "./scripted.js";
export { trainingSeed } from "./seeds.js";
export { TOOLS, type ToolSpec } from "./tools.js";
export type { Variant } from "./variant.js";
