export { CodedError as EngineError } from "@lgeneral-bench/core";
export {
  type ActResult,
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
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
export type {
  JudgedReview,
  Mistake,
  OperationReview,
  Review,
  ReviewMoment,
  ReviewTurn,
} from "./review.js";
export type { components, paths } from "./schema.generated.js";
export type {
  ActionReply,
  Actor,
  Attack,
  FightEvent,
  Flag,
  GameEvent,
  Guess,
  Health,
  Hex,
  ImagineRequest,
  Layer,
  MoveEvent,
  Order,
  Outcome,
  OwnUnit,
  Place,
  Placements,
  Progress,
  PublicScenario,
  Purchase,
  RecordHeader,
  RecordResult,
  RecordStep,
  RecordUnit,
  Refusal,
  RefusalCode,
  ReserveUnit,
  Result,
  Rollout,
  RolloutRequest,
  State,
  Terrain,
  Unit,
  UnitEvent,
  UnitType,
  UnitValues,
  Update,
  VictoryTest,
} from "./types.js";
export { applyUpdate } from "./update.js";
