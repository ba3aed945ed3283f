/** The most that a scenario may hold. The engine's loader has the same limits. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  nesting: 32,
  mapSide: 256,
  turns: 1000,
} as const;
