/** How to read the texts and use the tools. Frozen: any change starts new leaderboards. */
import { MAX_NOTES } from "../arguments.js";
import { LIMITS } from "../limits.js";

export const API_GUIDE = `# Playing
Each turn is a new conversation: you get your notes, the news and the state, and remember nothing else. Give orders with act, then call end_turn. A turn has at most ${LIMITS.replies} replies, plus ${LIMITS.repliesPerUnit} a unit. Act only through the tools: if you stop calling them, or keep giving no legal order, your turn is ended, and three such turns running score 0.

A line of the state:
3,4 tank s9 e1 L1 ammo5 fuel20 | move x2:3-5 x3-4:2,6 | attack 4,4 kill3 lose1 | supply
The unit on 3,4 has strength 9, entrenchment 1 and level 1. It can move to rows 3 to 5 of column 2, and rows 2 and 6 of columns 3 and 4 ("ride" lists more hexes for a move, by transport). It can attack 4,4 now, expecting to kill 3 and lose 1 (visible supporting fire included), or take supply. Every legal move and attack is listed; a large army's reach is cut to "up to N" hexes, and get_state has the rest. Among flags, * marks an objective and ? one that is out of sight.

act({"actions":[{"type":"move","unit":[3,4],"to":[4,2]},{"type":"attack","unit":[4,2],"target":[5,2]},{"type":"supply","unit":[2,4]}]})
Name a unit by the hex it is on when that order is played. Add "layer" or "target_layer" ("ground" or "air") where two units share a hex. The list stops at a refusal, halt or ambush; an attack on a target that the list has already destroyed or driven off is skipped. The answer shows what happened and the new attacks of the units that moved. Call act as often as you need; nothing can be undone.

get_state({}) repeats the state and lists the hexes in sight, get_state({"unit":[3,4]}) details a hex and its neighbours, and get_state({"area":[3,4],"radius":3}) draws the units on a map.

end_turn({"notes":"..."}) replaces your notes (at most ${MAX_NOTES} characters). Keep your plan and where you last saw enemies.`;

/** Each is told only in a scenario that allows the order. */
export const ORDER_GUIDE = {
  purchase:
    '{"type":"purchase","unit_type":ID} spends prestige, earned by fighting and by capturing flags (40, or 80 for an objective); "transport":ID is optional. The unit joins your reserve, due next turn; {"type":"refund","id":N} cancels it until then.',
  deploy:
    '{"type":"deploy","id":N,"to":HEX} places a due reserve unit on or next to a flag of yours (from two turns after its capture). It can act at once.',
  redeploy:
    '{"type":"redeploy","unit":HEX,"to":HEX} moves a unit within the zone in the deployment turn; "to_layer":"air" puts it aboard an aircraft.',
  merge:
    '{"type":"merge","unit":HEX,"target":HEX} absorbs an adjacent unit of the same class, up to strength 13.',
  split:
    '{"type":"split","unit":HEX,"to":HEX,"strength":N} detaches N points and keeps at least 4; get_state on the unit lists how.',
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
  idle: "Five replies have changed nothing. Give an order that the state lists, or call end_turn; after five more, the turn is ended for you.",
} as const;
