import type { ParsedDocument } from '../document-model.js';
import { type Archive, pathOf, targetOf, withArchive } from '../office/archive.js';
import { writeFlow } from '../office/flow.js';
import { attributeOf, childAt, childrenOf } from '../office/xml.js';
import { Transcript } from '../transcript.js';
import { checkPieces } from '../unreadable-document.js';
import { diagramFlow, hasChart, slideFlow } from './slide-text.js';

const CHARTS_WARNING = 'has charts, whose figures were not read.';

export function readPptx(bytes: Uint8Array): Promise<ParsedDocument> {
  return withArchive(bytes, 'pptx', readSlides);
}

/** Each slide is a section, with its number for a page, and its notes after its text. */
async function readSlides(archive: Archive): Promise<ParsedDocument> {
  const { root, relations } = await archive.readMain('presentation');
  const transcript = new Transcript();
  const warnings = new Set<string>();
  let count = 0;
  for (const [index, entry] of childrenOf(childAt(root, 'sldIdLst')).entries()) {
    const path = targetOf(entry, relations);
    const slide = await archive.take(path);
    if (!slide || /^(?:0|false)$/.test(attributeOf(slide, 'show') ?? '')) continue;
    if (hasChart(slide)) warnings.add(CHARTS_WARNING);
    const parts = await archive.relationsOf(path);
    const flow = [slideFlow(slide)];
    for (const { path } of parts.filter(({ type }) => type === 'diagramData')) {
      flow.push(diagramFlow(await archive.take(path)));
    }
    const notes = slideFlow(await archive.take(pathOf(parts, 'notesSlide')), { isNotes: true });
    const items = [...flow.flat(), ...notes];
    checkPieces((count += items.length));
    const title = items.find((item) => item.kind === 'heading' && item.text);
    const rest = items.filter((item) => item.kind !== 'heading');
    const untitled = { kind: 'heading', level: 1, text: `Slide ${index + 1}` } as const;
    if (title || rest.length > 0) writeFlow(transcript, [title ?? untitled, ...rest], index + 1);
  }
  return { ...transcript.finish(), warnings: [...warnings] };
}
