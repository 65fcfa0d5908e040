import { readFileSync } from 'node:fs';
import { sha256 } from '../../../common/hashing.js';
import { SIGNAL_NAMES } from './confidence.js';
import { FEATURE_NAMES } from './features.js';

/** What `training/` fits: a weight for each feature and for each signal, in their order. */
export interface RankingModel {
  ranker: number[];
  confidence: number[];
  /** With less confidence than this, the documents are taken to hold no answer. */
  threshold: number;
}

interface WeightsFile {
  ranker: Record<string, number>;
  confidence: Record<string, number>;
  threshold: number;
}

const file = JSON.parse(
  readFileSync(new URL('weights.json', import.meta.url), 'utf8'),
) as WeightsFile;

/** Names the weights, so that training them again changes it. */
export const RANKER_VERSION = `linear-${sha256(JSON.stringify(file)).slice(0, 8)}`;

export const MODEL: RankingModel = {
  ranker: FEATURE_NAMES.map((name) => file.ranker[name] ?? 0),
  confidence: SIGNAL_NAMES.map((name) => file.confidence[name] ?? 0),
  threshold: file.threshold,
};

export function dot(weights: number[], values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++)
    sum += (weights[at] ?? 0) * (values[offset + at] ?? 0);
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

export const DEFAULT_MIN_CONFIDENCE = MODEL.threshold;
