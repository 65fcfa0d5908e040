import { isTag } from 'domhandler';
import type { Markup, Span } from '../document-model.js';
import { drawnValue } from '../html/drawn-values.js';
import { parseHtml } from '../html/html-tree.js';
import { type Icon, inlineIconValue } from '../icons.js';

const IMAGE = /^!\[((?:\\.|[^\\\]])*)\](?:\(\s*([^\s)]*))?/;
const DRAWN = /^<(?:(?:input|img)\b[^<>]*>|(math|svg)\b[^]*?<\/\1>)/i;
const MAX_ELEMENT_LENGTH = 4000;
const NEARBY = 24;

export function imageOf(written: string): Icon | undefined {
  const [, label, path = ''] = IMAGE.exec(written) ?? [];
  return label === undefined ? undefined : { label: label.replaceAll('\\', ''), names: [path] };
}

/** The text of an image that stands in a sentence. */
export function imageText(text: string, image: Span): string {
  return inlineIconValue(imageOf(text.slice(image.start, image.end))?.label, around(text, image));
}

/** The formula, check box or icon whose element starts a span. */
export function drawnElementAt(text: string, { start, end }: Span): Markup | undefined {
  const written = DRAWN.exec(text.slice(start, Math.min(end, start + MAX_ELEMENT_LENGTH)))?.[0];
  const element = written && parseHtml(written).children.find(isTag);
  if (!written || !element) return undefined;
  const span = { start, end: start + written.length };
  const value = drawnValue(element);
  const shown = element.name === 'img' ? inlineIconValue(value, around(text, span)) : value;
  return shown ? { ...span, shown } : undefined;
}

function around(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - NEARBY), start);
  const after = text.slice(end, end + NEARBY);
  return `${/[^|\n>)]*$/.exec(before)?.[0]} ${/^[^|\n<!]*/.exec(after)?.[0]}`;
}
