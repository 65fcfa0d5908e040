/** How much of a question some of its concepts carry, from 0 to 1, by one way of weighing them. */
export class Shares {
  private readonly shares: number[];

  constructor(weights: number[]) {
    const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    this.shares = weights.map((weight) => weight / total);
  }

  of(concepts: number): number {
    let sum = 0;
    for (let rest = concepts; rest !== 0; rest &= rest - 1) {
      sum += this.shares[31 - Math.clz32(rest & -rest)] ?? 0;
    }
    return sum;
  }
}

export function countOf(concepts: number): number {
  let count = 0;
  for (let rest = concepts; rest !== 0; rest &= rest - 1) count++;
  return count;
}
