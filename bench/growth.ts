import { rounded } from './figures.js';

/** Measures each size that the command line names, then prints the results and how `figures` grew. */
export async function printGrowth<Figure extends string>(
  script: string,
  measure: (chunks: number) => Promise<Record<Figure, number>>,
  figures: Figure[],
): Promise<void> {
  const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
  if (!sizes.every((size) => size > 0 && size % 10 === 0)) {
    console.error(`Usage: npm run ${script} [-- CHUNKS...], each a multiple of 10`);
    process.exit(1);
  }

  const results = [];
  for (const size of sizes) results.push(await measure(size));
  console.table(results);

  const [smallest, largest] = [results[0], results.at(-1)];
  if (smallest && largest && smallest !== largest) {
    for (const figure of figures)
      console.log(`${figure} grew ${rounded(largest[figure] / smallest[figure])} times`);
  }
}
