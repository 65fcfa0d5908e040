export type Value = number | null | undefined;

/** The top, middle and bottom of a scale that holds zero and every value, at round numbers. */
export function ticksFor(values: Value[]): [number, number, number] {
  const numbers = values.map((value) => value ?? 0);
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  for (let power = 1; ; power *= 10) {
    for (const step of [power, 2 * power, 3 * power, 5 * power]) {
      const bottom = Math.floor(low / step) * step;
      if (bottom + 2 * step >= high) return [bottom + 2 * step, bottom + step, bottom];
    }
  }
}

/**
 * SVG paths in a box one unit wide for each value and 100 high. A line breaks where nothing was
 * measured, and a value with no neighbour becomes a dot.
 */
export function pathsFor(values: Value[], bottom: number, top: number) {
  const measured = (index: number) => typeof values[index] === 'number';
  let [line, dots] = ['', ''];
  values.forEach((value, index) => {
    if (typeof value !== 'number') return;
    const point = `${index + 0.5} ${(100 * (top - value)) / (top - bottom)}`;
    if (measured(index - 1)) line += `L${point}`;
    else if (measured(index + 1)) line += `M${point}`;
    else dots += `M${point}h0`;
  });
  return { line, dots };
}
