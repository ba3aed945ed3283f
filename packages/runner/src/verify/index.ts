/** Checks a results folder by playing its games again. */
export { newSecretSeed, seedHash } from "./secret-seed.js";
export { type Verification, type VerifyOptions, verifyFolder } from "./verify.js";
