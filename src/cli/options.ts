import { InvalidArgumentError } from 'commander';

/** Parses an option that may be repeated or hold commas: `--scope a --scope b,c`. */
export function list(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}

export function numberBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    if (value.trim() !== '' && Number(value) >= least && Number(value) <= most)
      return Number(value);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}
