import { describeLabels } from '../../../../src/client/labels.js';
import type { Citation } from './task.query';
import { t } from './texts';

/** The scope, the labels that tell a document from its other versions, and whether it is a scan. */
export function originOf({ scope, labels, ocr }: Citation): string {
  return [scope, describeLabels(labels), ocr && t.byOcr].filter(Boolean).join(', ');
}

export function placeOf({ documentId, page, startLine, endLine }: Citation): string {
  return documentId + (page ? t.page(page) : t.lines(startLine, endLine));
}

export function trailOf({ title, headings }: Citation): string {
  return [...new Set([title, ...headings])].join(' › ');
}
