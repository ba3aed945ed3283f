/** The colours and measures that the charts share. */

export const PANEL = "var(--lgb-panel, #fff)";
export const ACCENT = "var(--lgb-accent, #28598a)";
/** Keeps a label readable where it crosses a line. */
export const HALO = { stroke: PANEL, strokeWidth: 4, paintOrder: "stroke" };

export function cssPercent(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}
