/** One figure as a bar for each turn. A bar leads to its turn. */
import type { ReactElement } from "react";

export interface Bar {
  turn: number;
  value: number;
}

interface TurnChartProps {
  name: string;
  bars: Bar[];
  /** The top of the scale, by default the highest bar. */
  most?: number;
  format(value: number): string;
  current: number;
  onTurn(turn: number): void;
}

export function TurnChart({
  name,
  bars,
  most,
  format,
  current,
  onTurn,
}: TurnChartProps): ReactElement {
  const highest = Math.max(...bars.map(({ value }) => value));
  const now = bars.find(({ turn }) => turn === current);
  return (
    <figure>
      <figcaption className="spread">
        <b>{name}</b>
        <small>
          {now && `turn ${now.turn}: ${format(now.value)} · `}most {format(highest)}
        </small>
      </figcaption>
      <div className="bars">
        {bars.map(({ turn, value }) => (
          <button
            key={turn}
            type="button"
            aria-current={turn === current}
            aria-label={`Turn ${turn}: ${format(value)}`}
            title={`Turn ${turn}: ${format(value)}`}
            onClick={() => onTurn(turn)}
          >
            <span style={{ height: `${(100 * value) / ((most ?? highest) || 1)}%` }} />
          </button>
        ))}
      </div>
    </figure>
  );
}
