/** The two distribution functions that the intervals need. */

/** Stirling's series, after raising x to where four terms give ten digits. */
function logGamma(x: number): number {
  if (x < 8) return logGamma(x + 1) - Math.log(x);
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}

/** The continued fraction of the incomplete beta function, by Lentz's method. */
function betaFraction(x: number, a: number, b: number): number {
  let value = 1;
  let c = 1;
  let d = 0;
  for (let step = 1; step < 5000; step++) {
    const m = step >> 1;
    const top = step % 2 === 1 ? -(a + m) * (a + b + m) : m * (b - m);
    const term = (top * x) / ((a + step - 1) * (a + step));
    d = 1 / (1 + term * d || Number.EPSILON);
    c = 1 + term / c || Number.EPSILON;
    value *= c * d;
    if (Math.abs(c * d - 1) < 1e-10) break;
  }
  return 1 / value;
}

/**
 * The value below which a Beta(a, b) variable lies with probability p. It is found by Newton's
 * method, halving the range instead wherever a step would leave it.
 */
export function betaQuantile(p: number, a: number, b: number): number {
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  let low = 0;
  let high = 1;
  let x = a / (a + b);
  while (high - low > 1e-9) {
    const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta);
    // The fraction converges quickly only below the mean, so above it the other tail is taken.
    const below =
      x < (a + 1) / (a + b + 2)
        ? (front * betaFraction(x, a, b)) / a
        : 1 - (front * betaFraction(1 - x, b, a)) / b;
    if (Math.abs(below - p) < 1e-8 * (1 - p)) break;
    if (below < p) low = x;
    else high = x;
    const next = x - ((below - p) * x * (1 - x)) / front;
    x = next > low && next < high ? next : (low + high) / 2;
  }
  return x;
}

/** The chance that a standard normal variable exceeds z: a series near 0, and Laplace's fraction beyond. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  let rest = z;
  if (z < 1.5) {
    for (let k = 30; k > 0; k--) rest = z + (rest * z * z) / (2 * k + 1);
    return 0.5 - density * rest;
  }
  for (let k = 100; k > 0; k--) rest = z + k / rest;
  return density / rest;
}
