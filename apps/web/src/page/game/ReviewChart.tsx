/** The expected result after each turn, with and without the dice. A turn leads to its position. */
import type { JudgedReview } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import { signed } from "../format.js";

interface ReviewChartProps {
  review: JudgedReview;
  step: number;
  onStep(step: number): void;
}

export function ReviewChart({
  review: { start, turns },
  step,
  onStep,
}: ReviewChartProps): ReactElement {
  const expected = [start, ...turns.map((turn) => turn.expected)];
  const withoutLuck = [start];
  for (const { play } of turns) withoutLuck.push((withoutLuck.at(-1) ?? 0) + play);
  const [low, high] = [Math.min(0, ...withoutLuck), Math.max(1, ...withoutLuck)];
  const y = (value: number): number => (high - value) / (high - low);
  const points = (values: number[]): string =>
    values.map((value, index) => `${index},${y(value)}`).join(" ");
  const current = turns.find((turn) => turn.step >= step);
  return (
    <figure>
      <div className="bars curve">
        {turns.map((turn) => {
          const label = `After turn ${turn.turn}: ${turn.expected.toFixed(2)}; play ${signed(turn.play)}, luck ${signed(turn.luck)}`;
          return (
            <button
              key={turn.step}
              type="button"
              aria-current={turn === current}
              aria-label={label}
              title={label}
              onClick={() => onStep(turn.step)}
            />
          );
        })}
        <svg viewBox={`0 0 ${turns.length || 1} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={[0, 0.5, 1].map((level) => `M0 ${y(level)}H${turns.length}`).join("")} />
          <polyline className="without-luck" points={points(withoutLuck)} />
          <polyline points={points(expected)} />
        </svg>
      </div>
      <figcaption>
        <small>Expected points by turn; dashed, without luck. The grid is at 0, 0.5 and 1.</small>
      </figcaption>
    </figure>
  );
}
