/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { clientOver, engineError, httpTransport, type RawReply, replyBody } from "./client.js";
export { reviewVerdict } from "./review.js";
