/** The Bradley-Terry model: a beats b with probability 1 / (1 + exp(strength b - strength a)). */
import { sum } from "./collections.js";
import type { Estimate } from "./interval.js";

export interface Pairing {
  /** The players, numbered from 0. */
  a: number;
  b: number;
  /** The share of each sample that `a` won. */
  scores: readonly number[];
}

/** Each player has about this many imagined drawn samples, so that an unbeaten one stays finite. */
const PRIOR_SAMPLES = 0.5;
/** The scatter is pulled towards that of plain wins and losses, by as much as two even games have. */
const PRIOR_SCATTER = 0.5;
const Z_95 = 1.959964;

class Matrix {
  private readonly cells: Float64Array;

  constructor(readonly size: number) {
    this.cells = new Float64Array(size * size);
  }

  get(row: number, column: number): number {
    return this.cells[row * this.size + column] ?? 0;
  }

  set(row: number, column: number, value: number): void {
    this.cells[row * this.size + column] = value;
  }

  add(row: number, column: number, value: number): void {
    this.set(row, column, this.get(row, column) + value);
  }

  /** Inverts in place all but the first row and column, which must be positive definite. */
  invertWithoutFirst(): void {
    for (let pivot = 1; pivot < this.size; pivot++) {
      const scale = 1 / this.get(pivot, pivot);
      this.set(pivot, pivot, 1);
      for (let j = 1; j < this.size; j++) this.set(pivot, j, this.get(pivot, j) * scale);
      for (let i = 1; i < this.size; i++) {
        if (i === pivot) continue;
        const factor = this.get(i, pivot);
        this.set(i, pivot, 0);
        for (let j = 1; j < this.size; j++) this.add(i, j, -factor * this.get(pivot, j));
      }
    }
  }
}

function winChance(strengths: readonly number[], { a, b }: Pairing): number {
  return 1 / (1 + Math.exp((strengths[b] ?? 0) - (strengths[a] ?? 0)));
}

/** One step of Newton's method, and the covariance at the strengths given. */
function newtonStep(
  strengths: readonly number[],
  pairings: readonly Pairing[],
): { step: number[]; covariance: Matrix } {
  const imagined = (PRIOR_SAMPLES * (strengths.length - 1)) / pairings.length;
  const covariance = new Matrix(strengths.length);
  const slope = strengths.map(() => 0);
  for (const pairing of pairings) {
    const { a, b, scores } = pairing;
    const chance = winChance(strengths, pairing);
    const count = scores.length + imagined;
    const surprise = sum(scores, (score) => score) + imagined / 2 - count * chance;
    const information = count * chance * (1 - chance);
    slope[a] = (slope[a] ?? 0) + surprise;
    slope[b] = (slope[b] ?? 0) - surprise;
    covariance.add(a, a, information);
    covariance.add(b, b, information);
    covariance.add(a, b, -information);
    covariance.add(b, a, -information);
  }
  covariance.invertWithoutFirst();
  const step = slope.map((_, i) =>
    sum(slope.entries(), ([j, value]) => (i > 0 && j > 0 ? covariance.get(i, j) * value : 0)),
  );
  return { step, covariance };
}

/** How widely samples scatter, against plain wins and losses. Draws and split seeds lessen it. */
function dispersion(strengths: readonly number[], pairings: readonly Pairing[]): number {
  const samples = sum(pairings, ({ scores }) => scores.length);
  const chances = pairings.map((pairing) => ({ ...pairing, p: winChance(strengths, pairing) }));
  const seen = sum(chances, ({ scores, p }) => sum(scores, (score) => (score - p) ** 2));
  const expected = sum(chances, ({ scores, p }) => scores.length * p * (1 - p));
  // Each strength that was fitted has used up one sample's scatter.
  const free = samples - (strengths.length - 1);
  return (seen + PRIOR_SCATTER) / ((expected * free) / samples + PRIOR_SCATTER);
}

/** Each player's strength in log odds over player 0's, with its 95% interval. All must be linked. */
export function fitStrengths(players: number, pairings: readonly Pairing[]): Estimate[] {
  let strengths = Array.from({ length: players }, () => 0);
  let fit = newtonStep(strengths, pairings);
  for (let round = 0; round < 200; round++) {
    const { step } = fit;
    const longest = Math.max(...step.map(Math.abs));
    if (longest < 1e-8) break;
    strengths = strengths.map((strength, i) => strength + (step[i] ?? 0) / Math.max(1, longest));
    fit = newtonStep(strengths, pairings);
  }
  const spread = dispersion(strengths, pairings);
  return strengths.map((mean, i) => {
    const margin = i === 0 ? 0 : Z_95 * Math.sqrt(spread * fit.covariance.get(i, i));
    return { mean, low: mean - margin, high: mean + margin };
  });
}
