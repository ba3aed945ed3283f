/** Plays one game of LGeneral-bench. The pi agent is apart, in `./pi`, because it is slow to load. */
export { type Agent, ModelUnavailable, type ToolReply, type Turn } from "./agent.js";
export * from "./transcript.js";
export type * from "./types.js";
