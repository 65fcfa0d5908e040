import { firstEndingAfter } from '../../../../common/binary-search.js';
import { withProseUnfenced } from '../../markdown/fenced-prose.js';
import { outsideCode } from '../../markdown/outside-code.js';
import { parentOf } from '../file-tree.js';
import { docutilsInclude } from './docutils-options.js';
import type { Include, Origin } from './include.js';
import { attributesIn, fenced, type IncludeSyntax, withoutFrontMatter } from './include-syntax.js';
import { mdxIncludes } from './mdx-includes.js';
import { MKDOCS_INCLUDES } from './mkdocs-includes.js';
import { VITEPRESS_INCLUDES } from './vitepress-includes.js';

/** Hugo has no such shortcode of its own. These are the names that themes give theirs. */
const SHORTCODE: IncludeSyntax = {
  pattern: /\{\{[<%] *(?:read[fF]ile|include)\s([^{}]{1,1000}?)\/?[>%]\}\}/gm,
  inCodeOf: 'hugo',
  read([, written = ''], { bases, file, isListing }) {
    const options = attributesIn(written);
    const target = options.get('file') ?? options.get('path') ?? /[^\s"]+/.exec(written)?.[0] ?? '';
    const from = target.startsWith('/') ? bases : [parentOf(file), ...bases];
    const language = options.get('lang') ?? options.get('language') ?? options.get('highlight');
    if (isListing) return [{ target, from, as: 'code' }];
    const isCode =
      options.get('code') === 'true' ||
      language !== undefined ||
      !/\.(?:md|markdown|html?|txt)$|^[^.]+$/.test(target);
    return [
      isCode
        ? { target, from, as: 'code', write: fenced(target, language) }
        : { target, from, as: 'source', write: withoutFrontMatter },
    ];
  },
};

/** Sphinx's directives, as MyST writes them. */
const MYST: IncludeSyntax = {
  pattern:
    /^[ \t]*(`{3,9}|:{3,9})\{((?:literal)?include)\} +(\S.*)\n((?:.*\n){0,30}?)[ \t]*\1[ \t]*$/gm,
  read([, , name = '', target = '', options = ''], origin) {
    const { include, language, framed } = docutilsInclude(name, target.trim(), options, origin);
    const asCode = (code: string) => fenced(include.target, language)(framed(code));
    return [{ ...include, write: include.as === 'code' ? asCode : withoutFrontMatter }];
  },
};

const SYNTAXES = [...MKDOCS_INCLUDES, ...VITEPRESS_INCLUDES, SHORTCODE, MYST];
const SIGN_OF_INCLUDE = /8<-|\{[*!%]|<<<|@include|\{\{<|include\}|^import /m;
const CODE = outsideCode();

export function markdownIncludes(written: string, origin: Origin): Include[] {
  if (!SIGN_OF_INCLUDE.test(written)) return [];
  const text = withProseUnfenced(written);
  const code = Array.from(text.matchAll(CODE), ({ 0: span, index }) => {
    return { start: index, end: index + span.length, isBlock: span.includes('\n') };
  });
  const includes = [...SYNTAXES, ...mdxIncludes(text)].flatMap((syntax) =>
    [...text.matchAll(syntax.pattern)].flatMap((match) => {
      const around = code[firstEndingAfter(code, match.index)];
      const inCode = around !== undefined && around.start < match.index;
      const isListing = origin.isListing || inCode;
      // With no configuration at hand, only the commonest one is taken for an include there.
      const isFollowed =
        syntax.inCodeOf === (origin.site?.generator ?? 'mkdocs') && (!inCode || around.isBlock);
      if (isListing && !isFollowed) return [];
      const span = {
        start: match.index + match[0].search(/\S/),
        end: match.index + match[0].length,
      };
      return syntax.read(match, { ...origin, isListing }).map((include): Include => {
        return {
          ...span,
          ...include,
          as: isListing && include.as === 'source' ? 'listing' : include.as,
        };
      });
    }),
  );
  return includes.sort((a, b) => a.start - b.start);
}
