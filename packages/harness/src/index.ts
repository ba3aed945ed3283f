/** Plays one game of LGeneral-bench. The pi agent is apart, in `./pi`, because it is slow to load. */
export { type Agent, ModelUnavailable, type ToolReply, type Turn } from "./agent.js";
export { type CommandOptions, commandAgent } from "./agents/command.js";
export { dummyAgent } from "./agents/dummy.js";
export { playGame } from "./game.js";
export { PROMPT_HASH, systemPrompt } from "./prompt/index.js";
export { type ScriptedCall, type ScriptedMessage, scriptedReply } from "./scripted.js";
export { TOOLS, type ToolSpec } from "./tools.js";
export * from "./transcript.js";
export type * from "./types.js";
