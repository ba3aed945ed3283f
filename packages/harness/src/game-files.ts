/** The files in a game's folder. Both `paths` and the browser's `transcript` give them. */
export const GAME_FILES = { record: "record.jsonl", transcript: "transcript.jsonl" } as const;
