/** The small tool calls that the check before a run asks for. */

export const CHECK_PROMPT = "You play a war game by calling tools.";

export const CHECK_REQUEST =
  'This is a test of the connection. Call end_turn now, with the notes "ready".';

export const CHECK_TOOL = {
  name: "end_turn",
  description: "Ends your turn. The notes are shown to you again at the start of your next turn.",
  parameters: {
    type: "object",
    properties: { notes: { type: "string", description: "What you want to remember" } },
    required: ["notes"],
  },
};

export const CHECK_CALL = { name: CHECK_TOOL.name, arguments: { notes: "ready" } };

/** The second message follows a tool's result, as a reminder does in a game. */
export const CHECK_RESULT = "The turn is over.";
export const CHECK_AGAIN = "That worked. Call end_turn once more, with the same notes.";

/** A small model can copy a call that it is dictated, and still make none when it is shown a position. */
export const CHECK_POSITION = `Turn 1 of 12.
Your units:
2,6 infantry s10 ammo5 | move x1:3-6 x2:3,5,7 x3:4,6 x4:4-7 x5:4-6
3,5 medium-tank s10 ammo6 fuel22 | move x1:2-6 x2:2-3,5,7 x3:1-2,4,6 x4:2-7 x5:2-6 x6:3-7 x7:3-6
No enemy in sight.
Flags: your 2,4*; enemy 10,4*?`;
