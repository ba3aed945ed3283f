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
      "map": 0.013,
      "odds": 0.101,
      "focus": 0.216,
      "guns": 0.059,
      "scouting": 0.087,
      "supply": 0.081,
      "purchases": 0,
      "pace": 0.321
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
      "map": 0.011,
      "odds": 0.113,
      "focus": 0.208,
      "guns": 0.043,
      "scouting": 0.09,
      "supply": 0.039,
      "purchases": 0,
      "pace": 0.4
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
      "map": 0.015,
      "odds": 0.114,
      "focus": 0.215,
      "guns": 0.064,
      "scouting": 0.086,
      "supply": 0.081,
      "purchases": 0,
      "pace": 0.285
    }
  },
  "rated": {
    "bot/cpu": {
      "map": 0.001,
      "odds": 0.168,
      "focus": 0.328,
      "guns": 0.341,
      "scouting": 0.154,
      "supply": 0,
      "purchases": 0.038,
      "pace": 0
    },
    "bot/search": {
      "map": 0.001,
      "odds": 0.035,
      "focus": 0.299,
      "guns": 0.175,
      "scouting": 0.085,
      "supply": 0.103,
      "purchases": 0,
      "pace": 0.109
    },
    "bot/master": {
      "map": 0.01,
      "odds": 0.026,
      "focus": 0.214,
      "guns": 0.146,
      "scouting": 0.13,
      "supply": 0.128,
      "purchases": 0,
      "pace": 0.191
    }
  }
};
