/** What every package shares. It depends on nothing, and runs in a browser. */
export { type AwakeTimer, awakeNow, setAwakeTimeout } from "./clock.js";
export { CodedError, errorCode, errorMessage, usageError } from "./errors.js";
export { isRecord, isTooDeep, MAX_DEPTH, TOO_DEEP, tryParse } from "./json.js";
export { checkLine, type LineSchema } from "./line-check.js";
export { type Line, parseJsonLine, readChain, readLines } from "./lines.js";
export { plural } from "./words.js";
