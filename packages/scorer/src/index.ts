/** Grades LGeneral-bench results. Pure: it runs in Node, in a browser and in Deno. */
export * from "./metrics.js";
export * from "./points.js";
export * from "./protocol.js";
export * from "./result.js";
export { pointsSoFar, standing } from "./standing.js";
export * from "./usage.js";
