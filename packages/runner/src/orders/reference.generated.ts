/** Written by `npm run reference` from real games. Do not edit. */
import type { SkillName } from "@lgeneral-bench/scorer";

/** The built-in players' mistakes per opportunity over a full table, by protocol and player. */
export const REFERENCE_SKILLS: Record<string, Record<string, Record<SkillName, number | null>>> = {
  "open": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.167,
      "focus": 0.439,
      "guns": 0.484,
      "scouting": 0.308,
      "supply": 0.003,
      "purchases": 0,
      "pace": 0.022
    },
    "bot/search": {
      "map": 0.001,
      "odds": 0.018,
      "focus": 0.461,
      "guns": 0.137,
      "scouting": 0.196,
      "supply": 0.045,
      "purchases": 0,
      "pace": 0.067
    },
    "bot/master": {
      "map": 0.006,
      "odds": 0.048,
      "focus": 0.421,
      "guns": 0.087,
      "scouting": 0.09,
      "supply": 0.066,
      "purchases": 0,
      "pace": 0.288
    }
  },
  "hard": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.391,
      "focus": 0.723,
      "guns": 0.508,
      "scouting": 0.357,
      "supply": 0,
      "purchases": 0,
      "pace": 0.011
    },
    "bot/search": {
      "map": 0.004,
      "odds": 0.035,
      "focus": 0.529,
      "guns": 0.239,
      "scouting": 0.173,
      "supply": 0.066,
      "purchases": 0,
      "pace": 0.073
    },
    "bot/master": {
      "map": 0.004,
      "odds": 0.017,
      "focus": 0.462,
      "guns": 0.053,
      "scouting": 0.094,
      "supply": 0.071,
      "purchases": 0,
      "pace": 0.315
    }
  },
  "fresh": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.159,
      "focus": 0.444,
      "guns": 0.491,
      "scouting": 0.294,
      "supply": 0.003,
      "purchases": 0,
      "pace": 0.028
    },
    "bot/search": {
      "map": 0.002,
      "odds": 0.03,
      "focus": 0.465,
      "guns": 0.143,
      "scouting": 0.173,
      "supply": 0.043,
      "purchases": 0,
      "pace": 0.076
    },
    "bot/master": {
      "map": 0.01,
      "odds": 0.044,
      "focus": 0.479,
      "guns": 0.088,
      "scouting": 0.093,
      "supply": 0.082,
      "purchases": 0,
      "pace": 0.225
    }
  }
};
