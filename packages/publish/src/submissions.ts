/** Sending results to a shared board, and checking those that were sent. */
export { type CheckedSubmission, checkSubmissions, type SubmissionCheckOptions } from "./check.js";
export { type SubmitOptions, writeSubmission } from "./submit.js";
