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
  let [value, c, d] = [1, 1, 0];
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

/** The x in 0 to 1 at which a rising function reaches `target`, to nine digits. */
function invert(rising: (x: number) => number, target: number): number {
  let [low, high] = [0, 1];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (rising(middle) < target) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The value below which a Beta(a, b) variable lies with probability p. */
export function betaQuantile(p: number, a: number, b: number): number {
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return invert((x) => {
    const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta);
    // The fraction converges quickly only below the mean, so above it the other tail is taken.
    return x < (a + 1) / (a + b + 2)
      ? (front * betaFraction(x, a, b)) / a
      : 1 - (front * betaFraction(1 - x, b, a)) / b;
  }, p);
}

/** The chance that a standard normal variable exceeds z, for z of 1.5 or more (Laplace's fraction). */
export function normalTail(z: number): number {
  let fraction = z;
  for (let k = 100; k > 0; k--) fraction = z + k / fraction;
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI) / fraction;
}
