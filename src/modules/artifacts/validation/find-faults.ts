import {
  findDisagreements,
  findOtherCase,
  findOtherSubject,
  findWrongColumn,
  isFigure,
  isTranslation,
  knownFrom,
  namesRow,
  readStatement,
  saysOtherwise,
  strangersIn,
  subjectOf,
  subjectOfRow,
  takesFromOtherRow,
  type Disagreement,
  type Row,
  type Source,
  type Token,
} from '../../../common/statements/index.js';
import { rendered, type Block } from '../../corpus/index.js';
import {
  blocksAt,
  candidatesIn,
  LEANS_BACK,
  overlaps,
  readPlace,
  readRow,
  sentencesOf,
  type Place,
} from '../../planners/index.js';
import { type Evidence, perSpan } from '../../retrieval/index.js';

export type Fault = Disagreement['kind'];

/** As much of a quote as lies in one block. */
interface Part extends Place {
  row?: Row;
}

const sourceAt = perSpan(readPlace);
const rowAt = perSpan(readRow);

/** How a claim departs from the whole sentences and rows that it quotes. */
export function findFaults(
  claim: Token[],
  quoted: Place[],
  evidence: Evidence,
  question: Token[],
): Fault[] {
  const parts = withoutOtherRows(claim, quoted.flatMap(partsOf));
  const sources = parts.map(sourceAt);
  const faults = findDisagreements(claim, sources, question).map(({ kind }) => kind);
  for (const { row } of parts) {
    const value = row && findWrongColumn(claim, row);
    if (value) faults.push(isFigure(value) ? 'number' : 'identifier');
  }
  if (
    mixesRows(claim, parts, sources, evidence) ||
    isAboutAnother(claim, parts, sources, evidence)
  ) {
    faults.push('identifier');
  }
  if (parts.every(isQuestion)) faults.push('wording');
  return faults;
}

/** Each row or list item is read by itself, so that it lends its subject to no other. */
function partsOf(place: Place): Part[] {
  const { document, span } = place;
  const blocks = blocksAt(place);
  return blocks
    .filter(({ kind }) => kind !== 'table-header' || blocks.length === 1)
    .map((block) => ({
      document,
      span: { start: Math.max(block.start, span.start), end: Math.min(block.end, span.end) },
      row: isRow(block) ? rowAt({ document, span: block }) : undefined,
    }));
}

const isQuestion = ({ document, span }: Place): boolean =>
  /^[^.。]*[?？]$/.test(rendered(document, span));

const isRow = ({ kind }: Block): boolean => kind === 'table-row';

/** A claim that names some of the rows that it quotes gains nothing from the rest of their table. */
function withoutOtherRows(claim: Token[], parts: Part[]): Part[] {
  const named = parts.filter(({ row }) => row && namesRow(claim, row));
  return parts.filter(
    (part) => !part.row || named.includes(part) || !named.some((other) => shareTable(part, other)),
  );
}

function shareTable(a: Place, b: Place): boolean {
  const [[first], [second]] = [blocksAt(a), blocksAt(b)];
  return (
    a.document === b.document &&
    first?.owner === second?.owner &&
    first?.section === second?.section
  );
}

function mixesRows(
  claim: Token[],
  parts: Part[],
  sources: Source[],
  { passages }: Evidence,
): boolean {
  const known = knownFrom(sources);
  const unquoted = passages
    .flatMap((passage) =>
      blocksAt(passage)
        .filter(isRow)
        .map((span) => ({ document: passage.document, span })),
    )
    .filter((other) => !parts.some((part) => overlaps(part, other)));
  return parts.some(({ row, ...place }) =>
    unquoted.some(
      (other) =>
        row && shareTable(place, other) && takesFromOtherRow(claim, row, rowAt(other), known),
    ),
  );
}

function isAboutAnother(
  claim: Token[],
  parts: Part[],
  sources: Source[],
  { passages }: Evidence,
): boolean {
  const strangers = strangersIn(claim, sources);
  const words = sources.flatMap(({ tokens }) => tokens);
  if (strangers.length === 0 || isTranslation(claim, words)) return false;
  if (findOtherSubject(claim, sources, parts.flatMap(subjectsOf))) return true;
  if (findOtherCase(claim, sources)) return true;
  return candidatesIn(passages, 1).some(
    (other) =>
      !other.isSample &&
      !parts.some((part) => overlaps(part, other)) &&
      saysOtherwise(sourceAt(other), claim, strangers),
  );
}

/** An instruction to the reader has none. "It" has the subject of the sentence before. */
function subjectsOf(part: Part): Token[][] {
  if (part.row) return [subjectOfRow(part.row)];
  const { document } = part;
  return blocksAt(part).flatMap((block) => {
    let subject: Token[] = [];
    return sentencesOf(document, block)
      .filter(({ start }) => start < part.span.end)
      .flatMap((span) => {
        const text = rendered(document, span);
        if (!LEANS_BACK.test(text))
          subject = /^You\b/.test(text) ? [] : subjectOf(readStatement(text));
        return overlaps(part, { document, span }) ? [subject] : [];
      });
  });
}
