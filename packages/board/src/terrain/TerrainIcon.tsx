/** One hex of a terrain, for palettes and legends. */
import { memo, type ReactElement } from "react";
import { centre } from "../layout.js";
import { makeGrid } from "./grid.js";
import { paintTerrain } from "./paint.js";

export const TerrainIcon = memo(function TerrainIcon({ look }: { look: string }): ReactElement {
  const map = { width: 3, height: 3, rows: ["xxx", "xxx", "xxx"], names: [] };
  const grid = makeGrid({ map, terrain: [{ id: "x", name: look, look }] });
  const [x, y] = centre([1, 1]);
  return (
    <svg
      className="lgb-icon lgb-terrain-icon"
      viewBox={`${x - 40} ${y - 40} 80 80`}
      aria-hidden="true"
    >
      {paintTerrain(grid, map).map(({ ink, path }) => (
        <path key={ink} className={`lgb-${ink}`} d={path} />
      ))}
    </svg>
  );
});
