/** The generator's own random numbers, which must stay the same for a seed on every machine. */

const word = (value: bigint): bigint => BigInt.asUintN(64, value);

/** SplitMix64 (Steele, Lea and Flood, 2014). */
export class Random {
  private state = 0n;

  /** Each list of whole numbers gives a stream of its own. */
  constructor(...key: number[]) {
    for (const part of key) this.state = this.next() ^ BigInt(part);
  }

  /** From `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + Number(this.next() % BigInt(max - min + 1));
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.between(0, items.length - 1)];
    if (item === undefined) throw new Error("There must be something to pick from.");
    return item;
  }

  private next(): bigint {
    this.state = word(this.state + 0x9e3779b97f4a7c15n);
    let z = word((this.state ^ (this.state >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = word((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }
}
