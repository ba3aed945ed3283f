/** The contract's types, by name. Their fields are described in engine/openapi.yaml. */
import type { components } from "./schema.generated.js";

type Schemas = components["schemas"];

export type ActionReply = Schemas["ActionReply"];
export type Actor = Schemas["Actor"];
export type Attack = Schemas["Attack"];
export type FightEvent = Schemas["FightEvent"];
export type Flag = Schemas["Flag"];
export type Guess = Schemas["Guess"];
export type Health = Schemas["Health"];
export type Hex = Schemas["Hex"];
export type Imagined = Schemas["Imagined"];
export type ImagineRequest = Schemas["ImagineRequest"];
export type Layer = Schemas["Layer"];
export type MoveEvent = Schemas["MoveEvent"];
export type Outcome = Schemas["Outcome"];
export type OwnUnit = Schemas["OwnUnit"];
export type Place = Schemas["Place"];
export type Placements = Schemas["Placements"];
export type Progress = Schemas["Progress"];
export type PublicScenario = Schemas["PublicScenario"];
export type Purchase = Schemas["Purchase"];
export type RecordHeader = Schemas["RecordHeader"];
export type RecordProgress = Schemas["RecordProgress"];
export type RecordResult = Schemas["RecordResult"];
export type RecordStep = Schemas["RecordStep"];
export type RecordUnit = Schemas["RecordUnit"];
export type Refusal = Schemas["Refusal"];
export type ReserveUnit = Schemas["ReserveUnit"];
export type Result = Schemas["Result"];
export type Rollout = Schemas["Rollout"];
export type RolloutRequest = Schemas["RolloutRequest"];
export type State = Schemas["State"];
export type Terrain = Schemas["Terrain"];
export type Unit = Schemas["Unit"];
export type UnitEvent = Schemas["UnitEvent"];
export type UnitType = Schemas["UnitType"];
export type UnitValues = Schemas["UnitValues"];
export type Update = Schemas["Update"];
export type VictoryTest = Schemas["VictoryTest"];

/** The contract's `Event`, renamed so that it does not hide the DOM's. */
export type GameEvent = Schemas["Event"];
/** The contract's `Action`, under the word that is used everywhere else. */
export type Order = Schemas["Action"];
export type RefusalCode = Refusal["code"];
