/** A value for each turn, told as runs: `turns 1-3: fair; turn 4: rain`. */

/** `values` start at turn `first`. */
export function formatSpans(values: readonly string[], first = 1): string {
  const spans: string[] = [];
  let from = 0;
  for (const [index, value] of values.entries()) {
    if (values[index + 1] === value) continue;
    const turns =
      from === index ? `turn ${first + from}` : `turns ${first + from}-${first + index}`;
    spans.push(`${turns}: ${value}`);
    from = index + 1;
  }
  return spans.join("; ");
}
