import { posix } from 'node:path';
import { codeBlock } from '../../markdown/code-block.js';
import { frontMatterOf } from '../../markdown/front-matter.js';
import type { Site } from '../site.js';
import type { Include, Origin } from './include.js';

/** One way to write an include in Markdown. */
export interface IncludeSyntax {
  /** With the flags `gm`. */
  pattern: RegExp;
  /**
   * The generator that follows this syntax inside a code block too. For any other, it is only a
   * sample there.
   */
  inCodeOf?: Site['generator'];
  /**
   * Parses a match. An include with no span of its own gets that of the match, after its
   * indentation.
   */
  read(
    match: RegExpExecArray,
    origin: Origin,
  ): (Omit<Include, 'start' | 'end'> & Partial<Include>)[];
}

/** The named values of a shortcode or a tag, as in `file="a.md"`. */
export function attributesIn(written: string): Map<string, string> {
  const pairs = written.matchAll(/(?<![\w-])([\w-]+)=(?:\{?"([^"]*)"|\{?'([^']*)'|\{?([\w.]+))/g);
  return new Map(Array.from(pairs, ([, key = '', ...values]) => [key, values.join('')]));
}

/** Writes a code block, in the language of the file's extension unless one is named. */
export function fenced(target: string, language = posix.extname(target).slice(1)) {
  return (code: string): string => codeBlock(code, language.replace(/[^\w+#-]/g, ''));
}

export function withoutFrontMatter(text: string): string {
  return text.slice(frontMatterOf(text).end);
}
