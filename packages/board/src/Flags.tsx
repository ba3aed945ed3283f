/** Flags. An objective also has a ring round its hex, and a star. */
import type { Flag } from "@lgeneral-bench/client";
import { memo, type ReactElement } from "react";
import type { Catalogue } from "./catalogue.js";
import { centre, hexagon, xy } from "./layout.js";
import { sideClass } from "./units/Counter.js";

const SQUARE = "m0-15h17v12h-17Z";
const SWALLOWTAIL = "m0-15h20l-5 6 5 6h-20Z";
const STAR = "m8-13.5l1.2 3.1 3.3.2-2.6 2.1.9 3.2-2.8-1.8-2.8 1.8.9-3.2-2.6-2.1 3.3-.2Z";

interface FlagsProps {
  catalogue: Catalogue;
  flags: readonly Flag[];
}

/** Drawn under the units. */
export const ObjectiveRings = memo(function ObjectiveRings({
  catalogue,
  flags,
}: FlagsProps): ReactElement {
  return (
    <g>
      {flags
        .filter((flag) => flag.objective)
        .map(({ at, owner }) => (
          <g key={String(at)} className={sideClass(catalogue.sideIndex(owner))}>
            <path className="lgb-objective-edge" d={hexagon(at, 0.93)} />
            <path className="lgb-objective" d={hexagon(at, 0.93)} />
          </g>
        ))}
    </g>
  );
});

/** Drawn over the units, at the hex's corner, so that a garrison hides none. */
export const Flags = memo(function Flags({ catalogue, flags }: FlagsProps): ReactElement {
  return (
    <g>
      {flags.map(({ at, owner, objective }) => {
        const side = catalogue.sideIndex(owner);
        const [x, y] = centre(at);
        const foot = `M${xy([x + 15, y - 21])}`;
        return (
          <g key={String(at)} className={sideClass(side)}>
            <path className="lgb-pole" d={`${foot}m0-2v-14`} />
            <path className="lgb-flag" d={foot + (side % 2 ? SWALLOWTAIL : SQUARE)} />
            {objective && <path className="lgb-solid" d={foot + STAR} />}
          </g>
        );
      })}
    </g>
  );
});
