import { readFileSync } from 'node:fs';
import { sha256 } from '../../../common/hashing.js';
import { TERM_FEATURE_NAMES } from '../query/term-weights.js';
import { SIGNAL_NAMES } from './confidence.js';
import { FEATURE_NAMES } from './features.js';

/** What `training/` fits: a weight for each feature and for each signal, in their order. */
export interface RankingModel {
  terms: number[];
  ranker: number[];
  confidence: number[];
  /** With less confidence than this, the documents are taken to hold no answer. */
  threshold: number;
}

interface WeightsFile {
  terms: Record<string, number>;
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
  terms: TERM_FEATURE_NAMES.map((name) => file.terms[name] ?? 0),
  ranker: FEATURE_NAMES.map((name) => file.ranker[name] ?? 0),
  confidence: SIGNAL_NAMES.map((name) => file.confidence[name] ?? 0),
  threshold: file.threshold,
};

export const DEFAULT_MIN_CONFIDENCE = MODEL.threshold;
