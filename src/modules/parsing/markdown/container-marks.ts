import type { Span } from '../document-model.js';

/** Syntax that opens or closes a tab, a fold or a box. */
export interface ContainerMark {
  name: string;
  closes: boolean;
  title?: Span;
}

const TITLE_ATTRIBUTES = /\s(?:title|label|summary|header)\s*=\s*\{?(?:"([^"]*)"|'([^']*)')/d;
/** A tab with no label goes by its value, and a field of an API by its name. */
const NAME_ATTRIBUTES = /\s(?:value|name|path|query|body)\s*=\s*\{?(?:"([^"]*)"|'([^']*)')/d;
const FIRST_STRING = /"(.*)"/d;

const TAG = /^<(\/?)([\w-]+)/;
const SHORTCODE = /^\{(?:\{[<%]|%)-?\s*(\/|end)?(tab|details|expand|collapse|accordion)\s/;
const SLASHES = /^(\/{3,}) *(\w)?/;
/** A directive's line of colons, or of backticks as MyST also writes it. */
const COLONS = /^[:`]{3,}\s*(.*)/;
const COLON_TITLE =
  /^[:`]+\s*\{?(?:note|tip|info|important|warning|caution|danger|details|dropdown|admonition|tab|tab-item)\}?(?:\[(.*)\]|[ \t]+([^\s{].*))/d;

/** Parses the source of a tag or of a directive's line, which starts at the offset `start`. */
export function containerMark(written: string, start: number): ContainerMark | undefined {
  const title = (pattern: RegExp) => captured(pattern, written, start);
  const [, slash, tag] = TAG.exec(written) ?? [];
  if (tag) {
    if (written.endsWith('/>')) return undefined;
    const named = /^Tab(?:Item|Pane)?$|Field$/.test(tag) ? title(NAME_ATTRIBUTES) : undefined;
    return { name: tag.toLowerCase(), closes: !!slash, title: title(TITLE_ATTRIBUTES) ?? named };
  }
  const [, end, name] = SHORTCODE.exec(written.replace(/[>%]\}+\s*$/, ' ')) ?? [];
  if (name && !/\/\s?[>%]\}\}/.test(written)) {
    const stated = title(TITLE_ATTRIBUTES) ?? title(NAME_ATTRIBUTES) ?? title(/\s"([^"]*)"/d);
    return { name, closes: !!end, title: stated };
  }
  const [, slashes, opens] = SLASHES.exec(written) ?? [];
  if (slashes)
    return { name: slashes, closes: !opens, title: title(/^(?!\/+ *html\b)[^|]*\|(.*)/d) };
  const rest = COLONS.exec(written)?.[1]?.trimEnd();
  if (rest === undefined || rest.endsWith(':::')) return undefined;
  return { name: ':::', closes: !rest || rest.endsWith('-end'), title: title(COLON_TITLE) };
}

/** The title in the first line of MkDocs' `=== "Linux"` or `??? question "How long?"`. */
export function admonitionTitle(written: string, start: number): Span | undefined {
  return captured(FIRST_STRING, written, start);
}

function captured(pattern: RegExp, written: string, offset: number): Span | undefined {
  const [from, to] = pattern.exec(written)?.indices?.slice(1).find(Boolean) ?? [];
  return from === undefined || to === undefined
    ? undefined
    : { start: offset + from, end: offset + to };
}
