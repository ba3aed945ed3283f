/** Plays one game of LGeneral-bench. The pi agent is apart, in `./pi`, because it is slow to load. */

export {
  PROMPT_HASH,
  type ScriptedCall,
  type ScriptedMessage,
  scriptedReply,
  systemPrompt,
  TOOLS,
  type ToolSpec,
} from "@lgeneral-bench/env";
export { type Agent, ModelUnavailable, type ToolReply, type Turn } from "./agent.js";
export { type CommandOptions, commandAgent } from "./agents/command.js";
export { dummyAgent } from "./agents/dummy.js";
export { playGame } from "./game.js";
export * from "./transcript.js";
export type * from "./types.js";
