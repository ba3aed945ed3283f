/** Says in words what is on the hex under the pointer or the keyboard's cursor. */
import type { Hex } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import type { Catalogue } from "./catalogue.js";
import type { BoardPosition, BoardUnit } from "./types.js";

interface InspectorProps {
  catalogue: Catalogue;
  position: BoardPosition;
  hex: Hex;
}

function unitFacts(unit: BoardUnit): string {
  return [
    `strength ${unit.strength}`,
    unit.ammo !== undefined && `ammo ${unit.ammo}`,
    unit.fuel && `fuel ${unit.fuel}`,
    unit.entrenchment && `entrenched ${unit.entrenchment}`,
    unit.experience >= 100 && `level ${Math.floor(unit.experience / 100)}`,
    unit.suppression && `suppressed ${unit.suppression}`,
    unit.carried && (unit.carried === "mounted" ? "mounted" : `carried by ${unit.carried}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Inspector({ catalogue, position, hex }: InspectorProps): ReactElement {
  const [x, y] = hex;
  const isHere = ({ at }: { at: Hex }): boolean => at[0] === x && at[1] === y;
  const flag = position.flags.find(isHere);
  const holder = flag?.owner ? catalogue.sideName(flag.owner) : "nobody";
  const facts = new Set([
    catalogue.placeName(hex),
    catalogue.terrainName(hex),
    flag && `${flag.objective ? "objective" : "flag"} held by ${holder}`,
    position.seen?.[y]?.[x] === "0" && "in fog",
  ]);
  return (
    <div className="lgb-inspector">
      <p>
        <b>{`${x},${y}`}</b> {[...facts].filter(Boolean).join(" · ")}
      </p>
      {position.units.filter(isHere).map((unit) => (
        <p key={unit.layer}>
          <b>{catalogue.typeName(unit.type)}</b> ({catalogue.sideName(unit.side)}) {unitFacts(unit)}
        </p>
      ))}
    </div>
  );
}
