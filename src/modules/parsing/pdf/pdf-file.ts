import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { checkTextLength, UnreadableDocument } from '../unreadable-document.js';
import { drawingOf, type Rules } from './drawing.js';
import { drawnBoxes } from './drawn-boxes.js';
import { annotationsOf, withFormValues } from './form-values.js';
import { checkInflation } from './inflation.js';
import { visibleRuns } from './visible-runs.js';
import { inSymbolFont, plainCharacters } from './words.js';

/** Many Chinese PDFs name a standard character map and do not embed it. unpdf ships none. */
const CHARACTER_MAPS = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;

const HAN = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;
type Bookmarks = NonNullable<Awaited<ReturnType<Pdf['getOutline']>>>;

/** A run of glyphs in one font. `y` is its baseline, counted down from the top of the page. */
export interface TextRun {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  monospace: boolean;
  /** Set on a form field, which never continues the paragraph above it. */
  standsAlone?: boolean;
  /** Set on text that starts with the raised mark of a footnote. */
  opensNote?: boolean;
  /**
   * Set on the first line of a column of prose, so that it is not read as a cell beside the column
   * before.
   */
  opensColumn?: boolean;
  /** Set on a cell that starts close to the previous cell. */
  opensCell?: boolean;
  font?: string;
}

export interface PageContent {
  height: number;
  runs: TextRun[];
  rules: Rules;
  /** The share of the page that pictures cover. */
  pictureCover?: number;
  /** How many filled shapes have curves, as letters do. */
  outlines?: number;
  /** Whether its text comes from OCR: Footnote's own, or that which a scanner hid under the picture. */
  isOcr?: true;
}

export interface PdfFile {
  title?: string;
  pages: PageContent[];
  bookmarks: { title: string; depth: number }[];
}

export async function openPdf(bytes: Uint8Array): Promise<PdfFile> {
  checkInflation(bytes);
  try {
    // PDF.js takes over the array that it is given, and refuses a Buffer.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), {
      verbosity: 0,
      cMapUrl: CHARACTER_MAPS,
      cMapPacked: true,
      // Pictures are skipped, and so never decoded, while the lines of a page are read.
      maxImageSize: 0,
      standardFontDataUrl: undefined,
    });
    return await contentsOf(pdf).finally(() => pdf.loadingTask.destroy());
  } catch (error) {
    if (error instanceof UnreadableDocument) throw error;
    throw (error as Error).name === 'PasswordException'
      ? new UnreadableDocument('DOCUMENT_ENCRYPTED', 'has a password. Save a copy without one.')
      : new UnreadableDocument('DOCUMENT_DAMAGED', 'is damaged, or is not a PDF. Export it again.');
  }
}

async function contentsOf(pdf: Pdf): Promise<PdfFile> {
  const pages: PageContent[] = [];
  let length = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pageOf(pdf, number);
    length += page.runs.reduce((sum, run) => sum + run.text.length, 0);
    checkTextLength(length);
    pages.push(page);
  }
  const { Title: title } = (await pdf.getMetadata()).info as { Title?: unknown };
  return {
    title: typeof title === 'string' ? title : undefined,
    pages,
    bookmarks: flattened(await pdf.getOutline()),
  };
}

async function pageOf(pdf: Pdf, number: number): Promise<PageContent> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { items, styles } = await page.getTextContent();
  const { glyphs, shapes, pictureArea, outlines, hiddenGlyphs, ...rules } = await drawingOf(page);
  const { fields, strikes } = await annotationsOf(page);
  page.cleanup();
  const fontOf = (id: string) =>
    page.commonObjs.has(id)
      ? (page.commonObjs.get(id) as { name?: string } | null)?.name
      : undefined;
  const texts = items.filter((item) => 'str' in item).filter((item) => item.str.trim());
  // Every Chinese font has a fixed width, so there it is no sign of code.
  const hanFonts = new Set(texts.filter(({ str }) => HAN.test(str)).map((item) => item.fontName));
  const runs = texts.map((item) => {
    const [, , skew = 0, rise = 0, x = 0, y = 0] = item.transform as number[];
    const [left = 0, baseline = 0] = viewport.convertToViewportPoint(x, y) as number[];
    return {
      text: item.str,
      left,
      right: left + item.width,
      y: baseline,
      size: item.height || Math.hypot(skew, rise),
      font: fontOf(item.fontName),
      monospace: styles[item.fontName]?.fontFamily === 'monospace' && !hanFonts.has(item.fontName),
    };
  });
  const read = visibleRuns(runs, {
    glyphs,
    across: [...rules.across, ...strikes],
    down: rules.down,
  });
  const shown = withFormValues(
    read.map((run) => ({ ...run, text: plainCharacters(inSymbolFont(run.text, run.font)) })),
    [...fields, ...drawnBoxes(shapes, glyphs, fields)],
  );
  const pictureCover = pictureArea / (viewport.width * viewport.height);
  const isOcr = (pictureCover > 0 && hiddenGlyphs > glyphs.length / 2) || undefined;
  return { height: viewport.height, runs: shown, rules, pictureCover, outlines, isOcr };
}

function flattened(bookmarks: Bookmarks | null, depth = 0): PdfFile['bookmarks'] {
  return (bookmarks ?? []).flatMap(({ title, items }) => [
    { title, depth },
    ...flattened(items as Bookmarks, depth + 1),
  ]);
}
