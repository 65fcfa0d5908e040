import type { Span } from '../../corpus/index.js';
import type { ProposedQuote } from '../../planners/index.js';
import {
  blocksAt,
  type Evidence,
  ownersOf,
  perSpan,
  type Place,
  sectionOf,
} from '../../retrieval/index.js';

/** What a model does not copy faithfully: white space, emphasis, cell borders, control codes. */
const IGNORED = /[\s*`|\p{Cc}\p{Cf}\p{Cs}\ufffd]/u;
const NOT_IGNORED = new RegExp(`(?!${IGNORED.source})[^]`, 'u');
const LOOKALIKES: Record<string, string> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '–': '-',
  '—': '-',
};

const IN_QUOTE_MARKS = /^["'“‘«「『](.*)["'”’»」』][.。]?$/s;
const ELLIPSIS = /^(?:\[?(?:\.{3}|…{1,2})\]?)|\[?(?:\.{3}|…{1,2})\]?$/g;
/** The mark of a passage's first item lies just outside the passage. */
const LIST_MARK = /^(?:[-+•]|\d{1,2}[.)])\s/;
/** A stop that is no part of a number or a name. */
const FULL_STOP = /(?<=\p{sc=Han})\.|\.(?!\w)/gu;
/** One word or number on both sides of a `¦`. */
const JOINED = /[\p{sc=Latin}\p{N}_](?:¦-?|-¦)[\p{sc=Latin}\p{N}_]|\d(?:¦[.,:]|[.,:]¦)\d/u;

/** Every place in the evidence that holds the quote, as source or as rendered text. */
export function findQuote(quote: ProposedQuote, evidence: Evidence): Place[] {
  const stated = checkStatedPlace(quote, evidence);
  if (stated) return [stated];
  const given = quote.text.trim();
  if (!hasWords(given)) return [];
  const shown = shownPlaces(evidence);
  const views = [perSpan(sourceView), perSpan(renderedView)];
  for (const text of new Set([given, ...originalsOf(given)])) {
    const wanted = fold(text);
    for (const view of views) {
      const places = shown
        .flatMap((place) => search(wanted, place, view(place)))
        .filter((place) => text === given || !cutsAWord(place));
      if (places.length > 0) return places.map((place) => exactly(text, place));
    }
  }
  return [];
}

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(fold(text));

/** What the text may have been before a model fitted it into a sentence of its own. */
function originalsOf(quote: string): string[] {
  const unquoted = quote.replace(IN_QUOTE_MARKS, '$1').trim();
  return [quote, unquoted, unquoted.replace(ELLIPSIS, '').replace(LIST_MARK, '').trim()]
    .flatMap((text) => [text, text.replace(FULL_STOP, '。')])
    .flatMap((text) => [text, text.replace(/^\p{Ll}(?=\p{Ll}*,?\s)/u, (it) => it.toUpperCase())])
    .filter(hasWords);
}

/** "Port 63..." is no quote of "Port 6379". */
function cutsAWord({ document: { text }, span }: Place): boolean {
  return [span.start, span.end].some((at) =>
    JOINED.test(`${text.slice(Math.max(0, at - 2), at)}¦${text.slice(at, at + 2)}`),
  );
}

/** A planner that says where it read may quote past a chunk, to the rest of a procedure or sample. */
function checkStatedPlace({ text, at }: ProposedQuote, evidence: Evidence): Place | undefined {
  if (!at || !Number.isInteger(at.span.start) || !Number.isInteger(at.span.end)) return undefined;
  const { start, end } = at.span;
  const holdsIt = ({ document, span }: Place) =>
    document.documentVersion === at.document.documentVersion &&
    document.documentId === at.document.documentId &&
    document.scope === at.document.scope &&
    span.start <= start &&
    end <= span.end;
  const document = (
    evidence.passages.find(holdsIt) ??
    [...shownPlaces(evidence), ...evidence.passages.map(sectionOf)].find(holdsIt)
  )?.document;
  if (!document || text.trim() === '' || !text.isWellFormed()) return undefined;
  const place = { document, span: { start, end } };
  const matches =
    document.text.slice(start, end) === text || renderedView(place).text === fold(text);
  return matches && isSeen(place) ? place : undefined;
}

/** Text in no block is not evidence, and neither is text that is struck out or commented out. */
function isSeen(place: Place): boolean {
  return renderedParts(place).some((part) =>
    NOT_IGNORED.test(part.shown ?? place.document.text.slice(part.start, part.end)),
  );
}

function shownPlaces({ passages }: Evidence): Place[] {
  const owners = passages.flatMap((passage) =>
    [...new Set(blocksAt(passage).flatMap((block) => ownersOf(passage.document, block)))]
      .filter(({ start }) => start < passage.span.start)
      .map(({ start, end }) => ({ document: passage.document, span: { start, end } })),
  );
  return [...passages, ...owners];
}

/** Folded text, and for each of its UTF-16 units the source that it came from. */
interface View {
  text: string;
  origins: Span[];
}

function search(wanted: string, { document }: Place, { text, origins }: View): Place[] {
  const places: Place[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    const [first, last] = [origins[at], origins[at + wanted.length - 1]];
    const place = first && last && { document, span: { start: first.start, end: last.end } };
    if (place && isSeen(place)) places.push(place);
  }
  return places;
}

/** Keeps the ignored marks at the ends of a quote that was copied exactly. */
function exactly(quote: string, { document, span }: Place): Place {
  const from = Math.max(0, span.end - quote.length);
  const at = document.text.slice(from, span.start + quote.length).indexOf(quote);
  if (at < 0 || !quote.isWellFormed()) return { document, span };
  return { document, span: { start: from + at, end: from + at + quote.length } };
}

function sourceView({ document, span }: Place): View {
  const view: View = { text: '', origins: [] };
  appendSource(view, document.text, span);
  return view;
}

function renderedView(place: Place): View {
  const view: View = { text: '', origins: [] };
  for (const part of renderedParts(place)) {
    if (part.shown === undefined) appendSource(view, place.document.text, part);
    else append(view, fold(part.shown), part);
  }
  return view;
}

/** The stretches of source that a reader sees as they are, and the markup between them. */
function renderedParts(place: Place): (Span & { shown?: string })[] {
  const { span } = place;
  const parts: (Span & { shown?: string })[] = [];
  for (const block of blocksAt(place)) {
    let start = Math.max(block.start, span.start);
    const end = Math.min(block.end, span.end);
    for (const markup of block.markup ?? []) {
      if (markup.end <= start || markup.start >= end) continue;
      parts.push({ start, end: markup.start }, markup);
      start = markup.end;
    }
    parts.push({ start, end });
  }
  return parts;
}

function appendSource(view: View, text: string, span: Span): void {
  let start = span.start;
  for (const character of text.slice(span.start, span.end)) {
    append(view, foldCharacter(character), { start, end: (start += character.length) });
  }
}

function append(view: View, folded: string, origin: Span): void {
  view.text += folded;
  while (view.origins.length < view.text.length) view.origins.push(origin);
}

const fold = (text: string): string => [...text.normalize('NFC')].map(foldCharacter).join('');

function foldCharacter(character: string): string {
  if (IGNORED.test(character)) return '';
  return LOOKALIKES[character] ?? (character > '\x7f' ? character.normalize('NFKC') : character);
}
