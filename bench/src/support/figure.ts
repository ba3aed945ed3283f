/** What a benchmark reports. */

export interface Figure {
  /** What was measured, on which input. */
  name: string;
  value: number;
  unit: string;
  /** A missed target fails the run. */
  atMost?: number;
  atLeast?: number;
  /** Another program doing the same work in the same run, in the same unit. */
  peer?: { name: string; value: number };
}

export type Benchmark = () => Promise<Figure[]>;
