export { CodedError as EngineError } from "@lgeneral-bench/core";
export {
  type ActOptions,
  type ActResult,
  type CallOptions,
  type Client,
  type ClientOptions,
  clientOver,
  createClient,
  httpTransport,
  type ImaginedGame,
  type PollOptions,
  type RawReply,
  replyBody,
  type Transport,
} from "./client.js";
export { legalActions } from "./orders.js";
export {
  advancePosition,
  type Position,
  positionAt,
  SPECTATOR,
  startPosition,
} from "./position.js";
export { type GameRecord, parseRecord, parseRecordHeader, parseRecordStep } from "./record.js";
export {
  type JudgedReview,
  type Mistake,
  type OperationReview,
  type Review,
  type ReviewMoment,
  type ReviewTurn,
  reviewVerdict,
  type UnjudgedReview,
} from "./review.js";
export type { components, paths } from "./schema.generated.js";
export type * from "./types.js";
export { applyUpdate } from "./update.js";
