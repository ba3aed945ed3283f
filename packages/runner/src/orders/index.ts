/** A stored game's orders, as rows and as a profile of skills. */
export { withSkillChanges } from "./changes.js";
export { PAGE_GAMES, readSkills, type SkillOptions } from "./profile.js";
export { type GameOrders, type GivenOrder, type OrderOptions, readGameOrders } from "./read.js";
export type { RefusedOrder } from "./refusals.js";
export { readOrderRows } from "./rows.js";
