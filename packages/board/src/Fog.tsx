/** A veil over the hexes that a side does not see. */
import { memo, type ReactElement, useMemo } from "react";
import { outline } from "./outline.js";
import type { Grid } from "./terrain/grid.js";

export const Fog = memo(function Fog({
  grid,
  seen,
}: {
  grid: Grid;
  seen: readonly string[];
}): ReactElement {
  const inPlay = useMemo(() => grid.hexes.filter(grid.inPlay), [grid]);
  const whole = useMemo(() => outline(inPlay), [inPlay]);
  // A side sees less than it does not, so the veil is the whole map with holes in it.
  const holes = outline(inPlay.filter(([x, y]) => seen[y]?.[x] === "1"));
  return <path className="lgb-fog" d={whole + holes} />;
});
