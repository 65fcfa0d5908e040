import { countLeading, firstEndingAfter } from '../../common/binary-search.js';
import type { Labels } from '../../common/labels.js';
import type { Secret } from '../../common/secrets/credentials.js';
import { findSecrets, mergeOverlapping } from '../../common/secrets/find-secrets.js';
import { findPasswords } from '../../common/secrets/passwords.js';
import type { Block, ParsedDocument, Span } from './document-model.js';

const MASK = '•';
const MAX_NAME_LENGTH = 40;
const MAX_WARNINGS = 20;

/** Puts dots in place of each secret, one for each character, so that no offset moves. */
export async function maskSecrets(document: ParsedDocument): Promise<ParsedDocument> {
  const secrets = mergeOverlapping([
    ...(await findSecrets(document.text)),
    ...secretsInTables(document),
  ]);
  // A title may come from outside the text, as that of an HTML page does.
  const title = document.title && (await maskText(document.title));
  const labels = document.labels && (await withoutSecrets(document.labels));
  if (secrets.length === 0) return { ...document, title, labels };

  const withoutCopies = copyMasker(document.text, secrets);
  const sections = [];
  for (const { headings, anchor } of document.sections) {
    const shown = await Promise.all(headings.map(withoutCopies).map(maskText));
    sections.push({ headings: shown, anchor: shown.at(-1) === headings.at(-1) ? anchor : null });
  }
  const blocks = [];
  for (const block of document.blocks) {
    for (const mark of block.markup ?? []) mark.shown &&= withoutCopies(mark.shown);
    blocks.push(overlapsSecret(secrets, block) ? await maskedBlock(block, secrets) : block);
  }
  const warnings = [...(document.warnings ?? []), ...warningsAbout(secrets, document)];
  return {
    ...document,
    text: maskSpans(document.text, secrets),
    title: title && withoutCopies(title),
    labels,
    sections,
    blocks,
    warnings,
    masked: true,
  };
}

/**
 * Masks further copies of the secrets, which an attribute, a substitution or a merged cell may show
 * without their name.
 */
function copyMasker(text: string, secrets: Secret[]): (shown: string) => string {
  const values = [...new Set(secrets.map(({ start, end }) => text.slice(start, end)))];
  return (shown) =>
    values.reduce(
      (rest, value) => rest.replaceAll(value, (copy) => copy.replace(/\S/g, MASK)),
      shown,
    );
}

/** Finds passwords in cells, where the name is in the column's header or in the cell before. */
function secretsInTables({ text, blocks }: ParsedDocument): Secret[] {
  return blocks.flatMap(({ cells = [], owner }) =>
    cells.flatMap((cell, column) =>
      [blocks[owner ?? -1]?.cells?.[column], cells[column - 1]].flatMap((name) => {
        if (!name || name.end - name.start > MAX_NAME_LENGTH) return [];
        const lead = `${text.slice(name.start, name.end)}: `;
        const shift = cell.start - lead.length;
        return findPasswords(lead + text.slice(cell.start, cell.end))
          .filter(({ start }) => start >= lead.length)
          .map(({ kind, start, end }) => ({ kind, start: start + shift, end: end + shift }));
      }),
    ),
  );
}

/** Front matter becomes labels, and may hold a setting such as `password`. */
async function withoutSecrets(labels: Labels): Promise<Labels> {
  const kept: Labels = {};
  for (const [name, value] of Object.entries(labels)) {
    if ((await findSecrets(`${name}: ${value}`)).length === 0) kept[name] = value;
  }
  return kept;
}

async function maskText(text: string): Promise<string> {
  return maskSpans(text, await findSecrets(text));
}

function maskSpans(text: string, secrets: Secret[]): string {
  const parts = secrets.map(
    ({ start, end }, at) =>
      text.slice(secrets[at - 1]?.end ?? 0, start) + text.slice(start, end).replace(/\S/g, MASK),
  );
  return parts.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}

function overlapsSecret(secrets: Secret[], { start, end }: Span): boolean {
  return (secrets[firstEndingAfter(secrets, start)]?.start ?? Infinity) < end;
}

/**
 * Drops the anchor, which is made of the block's words, and masks markup, which may spell a secret
 * differently.
 */
async function maskedBlock({ anchor, ...block }: Block, secrets: Secret[]): Promise<Block> {
  if (!block.markup) return block;
  const markup = [];
  for (const mark of block.markup) {
    const shown = overlapsSecret(secrets, mark) ? await maskText(mark.shown) : mark.shown;
    const isMissed = overlapsSecret(secrets, mark) && !shown.includes(MASK);
    markup.push({ ...mark, shown: isMissed ? shown.replace(/\S/g, MASK) : shown });
  }
  return { ...block, markup };
}

function warningsAbout(secrets: Secret[], { text, blocks }: ParsedDocument): string[] {
  const lineEnds = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const named = secrets.slice(0, MAX_WARNINGS).map(({ kind, start }) => {
    const page = blocks[firstEndingAfter(blocks, start)]?.page;
    const line = `line ${1 + countLeading(lineEnds, (lineEnd) => lineEnd < start)}`;
    return `has a secret on ${page ? `page ${page}, ${line}` : line} (${kind}), which was masked.`;
  });
  const more = secrets.length - named.length;
  return more > 0 ? [...named, `has ${more} more secrets, which were masked.`] : named;
}
