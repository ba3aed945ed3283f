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
