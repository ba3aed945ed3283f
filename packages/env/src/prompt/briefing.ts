/** The rules, as a model is told them. Frozen: any change starts new leaderboards. */

export const BRIEFING = `You command one side in LGeneral, a turn-based wargame on hexes. Play the whole game alone, for the best result listed under "How it ends": only that result is scored.

# Rules
Hexes are x,y. Odd columns sit half a hex lower, so the six neighbours of x,y are x,y-1 and x,y+1, and in columns x-1 and x+1: rows y-1 and y if x is even, rows y and y+1 if x is odd. A hex holds one ground unit and one aircraft.

Each turn, each unit may move once and attack once, in either order. A unit that has done neither may instead take supply. You choose the sequence.

Movement. Entering a hex costs movement points by terrain; cost A takes them all and must be the first step; X is impassable. Units pass through friends. Entering a hex next to an enemy (of the same layer, ground or air) ends the move. A unit that passes next to an unseen enemy is halted there; one that runs into it is ambushed, at a heavy disadvantage. A unit with a transport rides it to go further, and fights with the transport's values until your next turn.

Sight. You see hexes near your units and flags. A unit sees its neighbours, and beyond them as far as its sight pays each hex's sight cost. Terrain and flags are always known.

Combat. A unit attacks an adjacent enemy, or one within its range; without range, ground and air fight only in the same hex. One supporting unit may fire at it first. The defender fires back if it can reach, but fire is returned by or at artillery only when adjacent. The higher initiative (plus 1 to 3 by chance) fires first, and losses count at once. Each unsuppressed strength point rolls 1 to 20, plus attack minus defence (a lead beyond 4 counts less): 13 or more kills a point, 11 or 12 suppresses one for this fight. Each level of experience adds 1 to attack and defence. Entrenchment adds to defence. An attack usually wears 1 off the defender's, and 1 off the attacker's if it loses strength. Attacking an entrenched neighbour risks a rugged defence, which fires first and favours the defender by 4 each way. An attack is broken off if the attacker is wholly suppressed or destroyed before it fires. A ground unit left wholly suppressed by an enemy without range must retreat 8 times in 10, and then surrenders if it cannot. Lost strength never comes back. Enemies may be stronger or weaker than your units, and above 10.

Entrenchment. Each new turn a ground unit rises to its terrain's minimum, or else gains 1 up to the maximum. Moving resets it to 0.

Supply. Every fight costs both units 1 ammo if they can fire; without ammo a unit cannot. A unit with fuel burns 1 a hex, even on foot, and 1 an attack; at 0 it cannot move and shoots at -4. Supply restores a share of full ammo and fuel: 100% on or next to a friendly flag, 10% less for each further hex, cut by a quarter next to one enemy and by half next to more. Units with fuel that do nothing are supplied by themselves; others need the order.

Flags. A ground unit captures an enemy flag that it stands on after any order of its own, or when its side ends the turn, however it got there. There is no advance after combat.`;

/** Each is told only in a scenario whose unit types, terrain or weather have the flag. */
export const FLAG_RULES: Readonly<Record<string, string>> = {
  infantry: "its target's entrenchment counts half",
  tank: "fires first when an anti_tank unit attacks it",
  anti_tank: "-2 against infantry",
  artillery:
    "fires first when attacking, meets no rugged defence, fires back at -3, and if in range supports an adjacent friend attacked by a ground unit without range",
  air_defense:
    "fires first when attacking, and supports an adjacent ground friend against aircraft",
  interceptor: "supports an adjacent friend, if no interceptor, against aircraft",
  attack_first: "cannot attack after moving, but can move after attacking",
  suppr_fire:
    "its roll plus its lead kills at 19 or more (21 in supporting fire) instead of 13, and suppresses from 11 up to that",
  turn_suppr: "its suppression lasts until the victim's next turn starts",
  ignore_entr: "ignores entrenchment and rugged defence",
  flying:
    "never captures; burns at least half its move in fuel each turn, and crashes at 0; if it ends your turn on or next to a friendly airfield, its fuel and ammo refill even if it acted (by half next to one enemy, not at all next to more)",
  swimming:
    "a ship; never captures, is supplied at harbours, and has +8 defence against land units",
  diving: "fires first when attacking, may evade, and only a destroyer can fire at it",
  bridge_eng: "makes the river hex it is on cost 1 for friends",
  carrier: "supplies carrier_ok aircraft",
  air_trsp_ok: "can embark_air at an airfield",
  parachute: "can drop from an aircraft",
  carpet_bombing: "can bomb an enemy flag below it, which stops supply there for two turns",
  river: "a ground unit here is hit at +4 and shoots at -4",
  swamp: "a ground unit here shoots at -4",
  inf_close_def: "when the defender is here, infantry shoots at other arms' close defence",
  supply_air: "an airfield",
  supply_ships: "a harbour",
  no_spotting: "seen only from next door",
  no_air_attack: "no fire by or at aircraft",
  bad_sight: "units with range shoot at -3",
  double_fuel_cost: "ground units burn double fuel",
};
