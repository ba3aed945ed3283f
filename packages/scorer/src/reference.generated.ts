import type { ReferenceTable } from "./reference.js";

export const REFERENCE: readonly ReferenceTable[] = [];
