export function dot(weights: number[], values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) {
    sum += (weights[at] ?? 0) * (values[offset + at] ?? 0);
  }
  return sum;
}

export function softmax(scores: ArrayLike<number>): Float64Array {
  const odds = new Float64Array(scores);
  let [highest, total] = [-Infinity, 0];
  for (const score of odds) highest = Math.max(highest, score);
  for (let at = 0; at < odds.length; at++) total += odds[at] = Math.exp((odds[at] ?? 0) - highest);
  for (let at = 0; at < odds.length; at++) odds[at] = (odds[at] ?? 0) / total;
  return odds;
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
