import { extensionPoint } from '../../../common/extension-point.js';

export interface Reading {
  name: string;
  help: string;
  labels: Record<string, string>;
  value: number;
}

export interface Gauges {
  read(): Promise<Reading[]>;
}

/**
 * Marks a provider of gauges, which is read for each scrape. One that fails is left out of that
 * scrape, so no stale value is reported.
 */
export const GaugeSource = extensionPoint<Gauges>();

export function reading(
  name: string,
  help: string,
  value: number | boolean,
  labels: Reading['labels'] = {},
): Reading {
  return { name: `footnote_${name}`, help, labels, value: Number(value) };
}
