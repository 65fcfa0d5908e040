import { type Draft, type Upload, draftOf } from './draft.js';
import { OcrNeeded } from './ocr/recognition.js';
import type { PagePicture } from './ocr/tesseract.js';
import { type UnreadableCode, UnreadableDocument } from './unreadable-document.js';

/** A document to read or, with `pageToDraw`, a page of a PDF to draw for OCR. */
export type ParserTask = Upload & { pageToDraw?: number };

/** An `UnreadableDocument` as plain data, since an error loses its class between threads. */
export interface ParserFailure {
  code: UnreadableCode;
  reason: string;
  frames?: string[];
}

export interface ParserReply {
  draft?: Draft;
  /** The pages that need OCR before the document can be read. */
  scans?: number[];
  picture?: PagePicture;
}

export default async function read(task: ParserTask): Promise<ParserReply | ParserFailure> {
  try {
    if (!task.pageToDraw) return { draft: await draftOf(task) };
    const { drawPage } = await import('./ocr/draw-page.js');
    return { picture: await drawPage(task.bytes, task.pageToDraw) };
  } catch (error) {
    if (error instanceof OcrNeeded) return { scans: error.pages };
    if (error instanceof UnreadableDocument) return { code: error.code, reason: error.reason };
    // A parser's own fault must not stop the other files. Its message may quote the document.
    const { name, message, stack = '' } = error as Error;
    return {
      code: 'DOCUMENT_DAMAGED',
      reason: `made its parser fail (${name}). Save it in another format, and report this.`,
      frames: stack.replace(message, '').split('\n'),
    };
  }
}
