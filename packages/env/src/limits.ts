/** The limits that end a turn or a game that is going nowhere. */

export const LIMITS = {
  repliesWithoutCall: 3,
  idleRepliesBeforeReminder: 5,
  idleReplies: 10,
  replies: 20,
  repliesPerUnit: 4,
  timeLimits: 2,
  turnSeconds: 30 * 60,
  idleTurns: 3,
} as const;
