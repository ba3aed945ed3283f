/** Checks a results folder by playing its games again. */
export { writeFinishedRuns } from "./finished-runs.js";
export { newSecretSeed, seedHash } from "./secret-seed.js";
export { type Verification, type VerifyOptions, verifyFolder } from "./verify.js";
