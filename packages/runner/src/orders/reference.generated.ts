/** Written by `npm run reference` from real games. Do not edit. */
import type { SkillName } from "@lgeneral-bench/scorer/internal";

/** The built-in players' mistakes per opportunity over a full table or run, by protocol and player. */
export const REFERENCE_SKILLS: Record<string, Record<string, Record<SkillName, number | null>>> = {
  "open": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.182,
      "focus": 0.205,
      "guns": 0.48,
      "scouting": 0.308,
      "supply": 0.003,
      "purchases": 0,
      "pace": 0.022
    },
    "bot/search": {
      "map": 0.001,
      "odds": 0.017,
      "focus": 0.22,
      "guns": 0.129,
      "scouting": 0.196,
      "supply": 0.038,
      "purchases": 0,
      "pace": 0.067
    },
    "bot/master": {
      "map": 0.006,
      "odds": 0.064,
      "focus": 0.127,
      "guns": 0.087,
      "scouting": 0.09,
      "supply": 0.053,
      "purchases": 0,
      "pace": 0.288
    }
  },
  "hard": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.404,
      "focus": 0.53,
      "guns": 0.503,
      "scouting": 0.357,
      "supply": 0,
      "purchases": 0,
      "pace": 0.011
    },
    "bot/search": {
      "map": 0.004,
      "odds": 0.031,
      "focus": 0.256,
      "guns": 0.234,
      "scouting": 0.173,
      "supply": 0.055,
      "purchases": 0,
      "pace": 0.073
    },
    "bot/master": {
      "map": 0.004,
      "odds": 0.021,
      "focus": 0.123,
      "guns": 0.049,
      "scouting": 0.094,
      "supply": 0.061,
      "purchases": 0,
      "pace": 0.315
    }
  },
  "fresh": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.175,
      "focus": 0.233,
      "guns": 0.488,
      "scouting": 0.294,
      "supply": 0.003,
      "purchases": 0,
      "pace": 0.028
    },
    "bot/search": {
      "map": 0.002,
      "odds": 0.026,
      "focus": 0.23,
      "guns": 0.131,
      "scouting": 0.173,
      "supply": 0.034,
      "purchases": 0,
      "pace": 0.076
    },
    "bot/master": {
      "map": 0.01,
      "odds": 0.058,
      "focus": 0.148,
      "guns": 0.088,
      "scouting": 0.093,
      "supply": 0.062,
      "purchases": 0,
      "pace": 0.225
    }
  },
  "rated": {
    "bot/cpu": {
      "map": 0,
      "odds": 0.135,
      "focus": 0.187,
      "guns": 0.332,
      "scouting": 0.175,
      "supply": 0,
      "purchases": 0.023,
      "pace": 0.015
    },
    "bot/search": {
      "map": 0.002,
      "odds": 0.058,
      "focus": 0.25,
      "guns": 0.18,
      "scouting": 0.068,
      "supply": 0.112,
      "purchases": 0,
      "pace": 0.041
    },
    "bot/master": {
      "map": 0.004,
      "odds": 0.037,
      "focus": 0.135,
      "guns": 0.137,
      "scouting": 0.149,
      "supply": 0.061,
      "purchases": 0,
      "pace": 0.128
    }
  }
};
