import type { Citation } from '../corpus/index.js';
import { type DocumentFilter, type Evidence, isFiltering } from '../retrieval/index.js';

/** The labels that tell apart documents which may give different answers to one question. */
const EDITION_LABELS = { product: '', version: 'version ' };
const MAX_NAMED = 5;

const AND = new Intl.ListFormat('en-GB');

/** Tells a reader that other documents than the quoted ones might have given another answer. */
export function sourceNotes(
  citations: Pick<Citation, 'quote' | 'labels'>[],
  { passages }: Pick<Evidence, 'passages'>,
  filter?: DocumentFilter,
): string[] {
  if (citations.length === 0) {
    return isFiltering(filter) ? ['Only the documents that pass the filter were searched.'] : [];
  }
  return Object.entries(EDITION_LABELS).flatMap(([name, prefix]) => {
    const listed = (values: Iterable<string>) =>
      AND.format(
        [...values]
          .sort()
          .slice(0, MAX_NAMED)
          .map((value) => prefix + value),
      );
    const quotes = citations.filter(({ labels }) => labels?.[name] !== undefined);
    const quoted = new Set(quotes.flatMap(({ labels }) => labels?.[name] ?? []));
    const found = passages.map(({ document }) => document);
    const agrees = (value: string) =>
      quotes.every(({ quote }) =>
        found.some(({ labels, text }) => labels?.[name] === value && text.includes(quote)),
      );
    const others = [...new Set(found.flatMap(({ labels }) => labels?.[name] ?? []))].filter(
      (value) => !quoted.has(value) && !agrees(value),
    );
    const advice = `Name a ${name} in the question, or filter by its label.`;
    if (others.length > 0) {
      return `This answer is from ${listed(quoted)}. It may differ for ${listed(others)}. ${advice}`;
    }
    return quoted.size > 1 && ![...quoted].every(agrees)
      ? `This answer quotes ${listed(quoted)}, which differ. Each source names its ${name}.`
      : [];
  });
}
