/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { centre as hexCentre } from "./layout.js";
export { saveFile } from "./picture.js";
export { useKeys } from "./useKeys.js";
