import type { ParsedDocument } from '../document-model.js';
import { CALLOUT_LABEL, looksLikeName } from '../text-patterns.js';
import { type Archive, pathOf, withArchive } from '../office/archive.js';
import { type FlowItem, writeFlow } from '../office/flow.js';
import { Transcript } from '../transcript.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { Numbering } from './numbering.js';
import { Styles } from './styles.js';
import type { DocumentFacts } from './word-paragraph.js';
import { WordTextReader } from './word-text.js';

const EMBEDDED_CONTENT =
  'has parts in another format, which were not read. Open it in Word and save it.';
const MAX_BOLD_HEADING_LENGTH = 80;

export async function readDocx(bytes: Uint8Array): Promise<ParsedDocument> {
  const facts: DocumentFacts = { notes: new Set(), hasPictures: false, hasEmbeddedParts: false };
  const flow = await withArchive(bytes, 'docx', (archive) => flowOf(archive, facts));
  const transcript = new Transcript();
  writeFlow(transcript, withBoldHeadings(flow));
  const document = transcript.finish();
  if (document.blocks.length === 0 && facts.hasPictures) {
    const reason = 'has pictures but no text. Save it as a PDF, whose pictures OCR reads.';
    throw new UnreadableDocument('DOCUMENT_HAS_NO_TEXT', reason);
  }
  return { ...document, warnings: facts.hasEmbeddedParts ? [EMBEDDED_CONTENT] : [] };
}

/** Reads the body, and then the notes that it refers to. */
async function flowOf(archive: Archive, facts: DocumentFacts): Promise<FlowItem[]> {
  const main = pathOf(await archive.relationsOf(), 'officeDocument') ?? 'word/document.xml';
  const relations = await archive.relationsOf(main);
  const part = (type: string) => pathOf(relations, type) ?? `word/${type}.xml`;
  const styles = new Styles(await archive.read(part('styles')));
  const numbering = new Numbering(await archive.read(part('numbering')), styles);
  const text = new WordTextReader(styles, numbering, facts);
  const root = await archive.read(main, text);
  if (!root?.name.endsWith('document')) throw new Error('The archive holds no document.');
  for (const type of ['footnotes', 'endnotes']) await archive.read(part(type), text);
  return text.flow;
}

/** Many authors never use a heading style, and set a short line in bold instead. */
function withBoldHeadings(flow: FlowItem[]): FlowItem[] {
  if (flow.some((item) => item.kind === 'heading' && item.level)) return flow;
  return flow.map((item) => {
    if (item.kind !== 'text' || !item.isBold || item.text.length > MAX_BOLD_HEADING_LENGTH)
      return item;
    const title = item.text.trim();
    const statesFact = /[:：=\n]|\d{3}/.test(title);
    const isTitle = looksLikeName(title) && !statesFact && !CALLOUT_LABEL.test(title);
    return isTitle ? { kind: 'heading', text: title, level: 1 } : item;
  });
}
