import { posix } from 'node:path';
import { frontMatterOf } from '../../markdown/front-matter.js';
import type { Site } from '../site.js';
import type { Include, Origin } from './include.js';

/** One way to write an include in Markdown. */
export interface IncludeSyntax {
  /** With the flags `gm`. */
  pattern: RegExp;
  /** The generator that also follows it inside a code block. Elsewhere it is a sample there. */
  inCodeOf?: Site['generator'];
  /** What has no place of its own takes that of the match, after its indentation. */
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
  return (code: string): string => {
    const longest = (code.match(/`{3,}/g) ?? []).reduce(
      (most, run) => Math.max(most, run.length),
      2,
    );
    const fence = '`'.repeat(longest + 1);
    return `${fence}${language.replace(/[^\w+#-]/g, '')}\n${code}\n${fence}`;
  };
}

export function withoutFrontMatter(text: string): string {
  return text.slice(frontMatterOf(text).end);
}
