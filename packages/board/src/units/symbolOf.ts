/** Picks a silhouette for any unit type, from its flags and, where they do not tell, its class. */
import type { BoardUnitType } from "../types.js";
import type { SymbolName } from "./symbols.js";

export function symbolOf(type: BoardUnitType): SymbolName {
  const has = (flag: string): boolean => type.flags.includes(flag);
  const isClass = (pattern: RegExp): boolean => pattern.test(type.class.toLowerCase());
  if (has("flying")) return has("interceptor") || has("recon") ? "fighter" : "bomber";
  if (has("swimming")) {
    if (has("diving")) return "submarine";
    if (has("carrier")) return "carrier";
    if (has("transporter")) return "freighter";
    return has("destroyer") ? "destroyer" : "warship";
  }
  if (has("transporter")) return type.move_type === "leg" ? "cavalry" : "truck";
  if (has("air_defense") || isClass(/anti.?air|air.?def/)) return "antiAir";
  if (isClass(/fort|bunker/)) return "fort";
  if (has("artillery")) return /track/.test(type.move_type) ? "selfPropelled" : "artillery";
  if (has("anti_tank") || isClass(/anti.?tank/)) return "antiTank";
  if (has("recon") || isClass(/recon/)) return "armouredCar";
  if (has("tank") || isClass(/tank/)) return "tank";
  if (has("bridge_eng")) return "engineer";
  return isClass(/cav/) ? "cavalry" : "infantry";
}
