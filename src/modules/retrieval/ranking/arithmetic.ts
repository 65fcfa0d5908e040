export function dot(weights: number[], values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) {
    sum += (weights[at] ?? 0) * (values[offset + at] ?? 0);
  }
  return sum;
}

export function softmax(scores: number[]): number[] {
  const highest = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
