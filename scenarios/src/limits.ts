/** The most that a file or scenario may hold. The engine's loader has the same limits on scenarios. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  /** In a JSON file, counted by commas and brackets. Each takes memory to keep its place. */
  jsonValues: 1_500_000,
  /** Sections and entries in an LGeneral file. */
  lgeneralItems: 500_000,
  nesting: 32,
  /** Width and height, border included. */
  mapSide: 1024,
  turns: 1000,
  sides: 8,
  nations: 256,
  flags: 10_000,
  unitsOfASide: 4096,
  unitsOnAHex: 8,
  strength: 100,
  /** Income in a turn, and transports in a pool. */
  supply: 1_000_000,
  weatherTypes: 64,
  targetTypes: 10,
  moveTypes: 64,
  unitClasses: 256,
  unitTypes: 8192,
  /** Movement, spotting and range. */
  reach: 250,
  /** Initiative, attack, defence and entrenchment. */
  value: 1000,
  /** Ammunition and fuel. */
  stock: 10_000,
  cost: 100_000,
  pointsRows: 64,
  /** Victory conditions, and the tests in a group. */
  conditions: 256,
  escapeHexes: 100_000,
  /** `units_escaped` tests with `remove`. */
  removals: 16,
} as const;
