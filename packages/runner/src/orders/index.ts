/** A stored game's orders, as rows and as a profile of skills. */
export { withSkillChanges } from "./changes.js";
export { readSkills } from "./profile.js";
export { readOrderRows } from "./rows.js";
