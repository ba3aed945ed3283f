/** Plays one game of LGeneral-bench. The pi agent is apart, in `./pi`, because it is slow to load. */
export { PROMPT_HASH, scriptedReply, systemPrompt, TOOLS } from "@lgeneral-bench/env";
export {
  type Agent,
  type AgentReply,
  type Conversation,
  ModelUnavailable,
  type Turn,
} from "./agent.js";
export { type CommandOptions, commandAgent } from "./agents/command.js";
export { dummyAgent } from "./agents/dummy.js";
export { playGame } from "./game.js";
export { GAME_FILES, parseTranscript } from "./transcript.js";
export type { GameReport, GatePoint, PlayEvent, Player, PlayOptions, SideReport } from "./types.js";
