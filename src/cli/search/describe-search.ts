import { describeDegradation } from '../../modules/runner/degradations.js';
import type { Schema } from '../client/index.js';
import { oneLine, truncate, style, table } from '../output/index.js';
import { describeSource } from '../tasks/describe-report.js';

type Passage = Schema<'SearchResult'>['passages'][number];

const MAX_TEXT_CHARACTERS = 300;

const percent = (share: number) => `${Math.round(100 * share)}%`;

export function describeSearch(result: Schema<'SearchResult'>): string {
  const { passages, terms } = result;
  const showScope = new Set(passages.map(({ scope }) => scope)).size > 1;
  return [
    ...(result.rewrites.length > 0 ? [describeRewrites(result.rewrites)] : []),
    ...(terms?.length ? [describeTerms(terms)] : []),
    ...passages.map((passage, index) => describePassage(passage, index + 1, showScope)),
    summary(result),
  ].join('\n\n');
}

function describeRewrites(rewrites: string[]): string {
  return rewrites.map((text) => style.dim(`Also searched for: ${oneLine(text)}`)).join('\n');
}

function describeTerms(terms: NonNullable<Schema<'SearchResult'>['terms']>): string {
  return table(terms, {
    TERM: ({ term, correctedFrom }) => (correctedFrom ? `${term} (for ${correctedFrom})` : term),
    WEIGHT: ({ weight }) => percent(weight),
    CHUNKS: ({ chunks }) => chunks,
    SYNONYMS: ({ synonyms }) => synonyms.join(' '),
  });
}

function describePassage(passage: Passage, rank: number, showScope: boolean): string {
  const { scope, score, text, url, explanation } = passage;
  return [
    `${style.green(`${rank}.`)} ${showScope ? `${scope}: ` : ''}${describeSource(passage)}  ${percent(score)}`,
    truncate(text, MAX_TEXT_CHARACTERS),
    ...(url ? [oneLine(url)] : []),
    ...(explanation
      ? describeExplanation(explanation).map((line) => style.dim(oneLine(line)))
      : []),
  ].join('\n   ');
}

function describeExplanation(explanation: NonNullable<Passage['explanation']>): string[] {
  const signed = (value: number) => `${value < 0 ? '' : '+'}${value.toFixed(2)}`;
  const lines = {
    'First stage': `place ${explanation.firstStageRank}, BM25F ${explanation.firstStageScore}`,
    'By meaning':
      explanation.nearness === null ? '' : `${signed(explanation.nearness)} standard deviations`,
    'Pair scorer': explanation.relevance === null ? '' : signed(explanation.relevance),
    'In the passage': explanation.matchedTerms.join(' '),
    'Above it': explanation.contextTerms.join(' '),
    'By synonym': explanation.synonymTerms.join(' '),
    Factors: explanation.factors
      .map((factor) => `${factor.name} ${signed(factor.contribution)}`)
      .join(', '),
  };
  return Object.entries(lines).flatMap(([name, text]) => (text ? `${name}: ${text}` : []));
}

function summary({
  passages,
  confidence,
  unknownTerms,
  degradations,
}: Schema<'SearchResult'>): string {
  return [
    passages.length === 0
      ? 'No passage shares a word with the query.'
      : `Confidence that these passages answer it: ${percent(confidence)}`,
    ...(unknownTerms.length > 0 ? [`Never mentioned: ${oneLine(unknownTerms.join(', '))}`] : []),
    ...degradations.map((code) => `Note: ${describeDegradation(code)} (${code})`),
  ].join('\n');
}
