/** Scores a results folder, and writes what the public sees of it. */
export { type FolderBoard, type PublishOptions, publishFolder } from "./folder.js";
export { pricesOf } from "./prices.js";
