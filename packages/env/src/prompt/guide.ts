/** How to read the texts and use the tools. Frozen: any change starts new leaderboards. */
import { MAX_NOTES } from "../arguments.js";
import { TURN_LIMITS } from "../limits.js";
import { joinParts } from "../text/legend.js";
import type { Variant } from "../variant.js";

/** It names nothing that the variant takes away. `waiting`: `end_turn` may pass several turns. */
export function apiGuide({ notes, odds, moves, history }: Variant, waiting: boolean): string {
  const kept = history === 1 ? "your last turn" : `your last ${history} turns`;
  return `# Playing
Each turn opens with ${notes ? "" : "your notes, "}the news and the state. Count on remembering ${history ? `${kept} and nothing earlier` : "nothing else"}. Give orders with act, then call end_turn. A turn has at most ${TURN_LIMITS.replies} replies, plus ${TURN_LIMITS.repliesPerUnit} a unit. If you stop calling tools, or keep giving no legal order, your turn is ended; three such turns running score 0.

A line of the state:
3,4 tank s9 e1 L1 ammo5 fuel20 | move${moves ? "" : " x2:3-5 x3-4:2,6"} | attack 4,4${odds ? "" : " kill3 lose1"} | supply
${joinParts(" ", [
  "The unit on 3,4 has strength 9, entrenchment 1 and level 1.",
  moves
    ? "It can still move; where to is for you to work out."
    : 'It can move to rows 3 to 5 of column 2, and rows 2 and 6 of columns 3 and 4 ("ride" lists more, by transport; "up to N" is a distance, and get_state has its hexes).',
  odds
    ? "It can attack 4,4 now, or take supply."
    : "It can attack 4,4 now, expecting to kill 3 and lose 1 (rounded down, visible supporting fire included; destroyN% is the chance to finish the target), or take supply.",
  "Among flags, * marks an objective and ? one out of sight.",
])}

act({"actions":[{"type":"move","unit":[3,4],"to":[4,2]},{"type":"attack","unit":[4,2],"target":[5,2]},{"type":"supply","unit":[2,4]}]})
Name a unit by the hex it is on when that order is played. Add "layer" or "target_layer" ("ground" or "air") where two units share a hex. The list stops at a refusal, halt or ambush; an attack on a target that it has already destroyed or driven off is skipped. The answer shows what happened and changed. Call act as often as you need; nothing can be undone.

get_state({}) repeats the state and lists the hexes in sight, get_state({"unit":[3,4]}) details a hex, and get_state({"area":[3,4],"radius":3}) draws the units on a map.${joinParts(
    "",
    [
      !notes &&
        `\n\nend_turn({"notes":"..."}) replaces your notes (at most ${MAX_NOTES} characters). Keep your plan and where you last saw enemies.`,
      waiting &&
        '\n\nend_turn({"until":9}) also passes every turn before turn 9. You are woken early by a report, a fight, a capture, a reserve unit falling due, or an enemy move that is not on a timetable.',
    ],
  )}`;
}

/** Each is told only in a scenario that allows the order. */
export const ORDER_GUIDE = {
  purchase:
    '{"type":"purchase","unit_type":ID} spends prestige, which comes from income, fights and captures (40 a flag, 80 an objective); "transport":ID is optional. The unit joins your reserve, due next turn; {"type":"refund","id":N} cancels it until then.',
  deploy:
    '{"type":"deploy","id":N,"to":HEX} places a due reserve unit on or next to a flag of yours (an airfield, for aircraft; from two turns after its capture). It can act at once.',
  redeploy:
    '{"type":"redeploy","unit":HEX,"to":HEX} moves a unit within the zone in the deployment turn; "to_layer":"air" puts it aboard an aircraft.',
  merge:
    '{"type":"merge","unit":HEX,"target":HEX} absorbs an adjacent unit of the same class, up to strength 13. Their values, level and entrenchment are averaged, and can fall.',
  split:
    '{"type":"split","unit":HEX,"to":HEX,"strength":N} keeps at least 4 points, and makes N (4 or more) a new unit, or merges N into a unit there, with that averaging.',
  disband: '{"type":"disband","unit":HEX} removes a unit.',
  transport:
    'embark_sea, debark_sea and drop take "unit" and "to"; embark_air and debark_air take "unit".',
  bomb: '{"type":"bomb","unit":HEX} bombs the flag below.',
} as const;

/** Follows the prompt for a program that has the game's address instead of the tools. */
export const HTTP_GUIDE = `# Calling the tools
Call each tool over HTTP, with its arguments as the body:
curl -s -H "Authorization: Bearer $LGENERAL_TOKEN" "$LGENERAL_URL/tools/get_state" -d '{}'
Begin with get_state. The answer of end_turn opens your next turn. Play on until an answer says "Game over".`;

export const REMINDERS = {
  noCall: "You made no tool call, so nothing happened. Call act to give orders, or end_turn.",
  length:
    "Your reply was cut off at the output limit before any tool call. Think less, and call act or end_turn now.",
  idle: "Five replies have changed nothing. Give a legal order, or call end_turn; after five more, the turn is ended for you.",
} as const;
