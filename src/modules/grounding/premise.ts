import { rendered } from '../corpus/index.js';
import {
  blocksAt,
  overlaps,
  ownersOf,
  type Place,
  sentencesOf,
  wholeSentences,
} from '../retrieval/index.js';
import { SECTION_NUMBER, wordingOf } from './read-place.js';

/** A lead-in may be a whole paragraph, so only this many characters of its end are kept. */
const MAX_OWNER_LENGTH = 160;

/**
 * The whole sentences that some quotes touch, since a quote may have been cut just after a "not".
 * A quoted term or header row is left out, because the sentence that it owns is read with it.
 */
export function sentencesQuoted(quotes: Place[]): Place[] {
  const owners = quotes.flatMap((quote) => {
    const { document } = quote;
    return blocksAt(quote)
      .flatMap((block) => ownersOf(document, block))
      .filter(({ kind }) => kind === 'term' || kind === 'table-header')
      .map((span) => ({ document, span }))
      .filter((owner) => !overlaps(owner, quote));
  });
  const isOwner = (quote: Place) =>
    owners.some((owner) => overlaps(owner, quote) && quote.span.end <= owner.span.end);
  return quotes.filter((quote) => !isOwner(quote)).map(wholeSentences);
}

/** Builds the premise for a model: each sentence after its title, heading, and term or lead-in. */
export function premiseOf(sentences: Place[]): string {
  const contexts = sentences.map(contextOf);
  return sentences
    .map(
      (place, at) =>
        `${contexts[at] === contexts[at - 1] ? '' : (contexts[at] ?? '')}${wordingOf(place)}`,
    )
    .join(' ');
}

/** Adds the sentence before and the sentence after, within the paragraph. */
export function withNeighbours(place: Place): Place {
  const { document, span } = place;
  const sentences = blocksAt(place).flatMap((block) => sentencesOf(document, block));
  const { start } = sentences.findLast(({ end }) => end <= span.start) ?? span;
  const { end } = sentences.find((sentence) => sentence.start >= span.end) ?? span;
  return { document, span: { start, end } };
}

function contextOf(place: Place): string {
  const { document } = place;
  const [block] = blocksAt(place);
  if (!block) return '';
  const title = document.title === document.documentId ? '' : document.title;
  const headings = [title, document.sections[block.section]?.headings.at(-1) ?? ''];
  const owners = ownersOf(document, block)
    .filter(({ kind }) => kind !== 'table-header')
    .map((owner) => rendered(document, sentencesOf(document, owner).at(-1) ?? owner))
    .map((text) => text.slice(-MAX_OWNER_LENGTH));
  const parts = [...headings.map((heading) => heading.replace(SECTION_NUMBER, '')), ...owners];
  return (
    [...new Set(parts.map((part) => part.replace(/\s+/g, ' ').replace(/[:：\s]+$/, '')))]
      // A model takes a heading such as "Must I restart it?" to say that one must.
      .filter((part) => part && !/[?？]$/.test(part))
      .map((part) => `${part}: `)
      .join('')
  );
}
