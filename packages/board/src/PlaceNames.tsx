/** The names of towns, rivers and regions. */
import { memo, type ReactElement } from "react";
import { centre } from "./layout.js";
import type { Label } from "./terrain/names.js";

export const PlaceNames = memo(function PlaceNames({ labels }: { labels: Label[] }): ReactElement {
  return (
    <g>
      {labels.map(({ at, name, kind }) => (
        <text
          key={name}
          className={`lgb-name lgb-name-${kind}`}
          x={centre(at)[0]}
          y={centre(at)[1] + 37}
        >
          {name}
        </text>
      ))}
    </g>
  );
});
