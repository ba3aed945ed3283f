/** Small pictures of numbers. Each stands beside its figure, so none is needed to read a page. */
import type { ReactElement } from "react";

export function MeterBar({ share }: { share: number }): ReactElement {
  return (
    <span className="meter" aria-hidden="true">
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}

/** Values from 0 to 1, about a line at a half. */
export function Sparkline({ values }: { values: readonly number[] }): ReactElement {
  const points = values.map(
    (value, index) => `${(56 * index) / Math.max(1, values.length - 1)},${19 - 18 * value}`,
  );
  return (
    <svg className="sparkline" viewBox="0 0 56 20" aria-hidden="true">
      <path d="M0 10h56" />
      <polyline points={points.join(" ")} />
    </svg>
  );
}

export function Stat({ label, children }: { label: string; children: string }): ReactElement {
  return (
    <div className="stat">
      <span>{label}</span>
      <b>{children}</b>
    </div>
  );
}
