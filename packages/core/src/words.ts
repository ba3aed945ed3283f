/** Wording that messages and pages share. */

/** Such as `1 game` or `2 games`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
