/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { type Offer, type OfferedUnit, readOffers } from "./offers.js";
export type { LuckRequest } from "./replay.js";
export { measureOperation, type OperationMeasures } from "./survey.js";
