import { parentOf } from '../file-tree.js';
import type { Include, Origin } from './include.js';
import { dedented, linesIn, pythonObjectIn, rangesIn, textBetween } from './parts.js';

type Options = ReadonlyMap<string, string>;

const SELECTING = /^(?:lines|pyobject|diff|(?:start|end)-(?:line|after|before|at))$/;

/** `include` and `literalinclude`, which mean the same in reStructuredText and in MyST. */
export function docutilsInclude(name: string, target: string, optionLines: string, origin: Origin) {
  const written = optionLines.matchAll(/^[ \t]*:?([\w-]+):(?: +(.*))?$/gm);
  const options: Options = new Map(
    Array.from(written, ([, key = '', value = '']) => [key, value.trim()]),
  );
  const isLiteral = name === 'literalinclude';
  const select = (text: string) => (isLiteral ? literalPart : includedPart)(text, options);
  // Sphinx starts from the page even in a file that the page includes, and Docutils from that file.
  const folders = [parentOf(origin.page), parentOf(origin.file)];
  const include: Omit<Include, 'start' | 'end'> = {
    target,
    from: target.startsWith('/') ? origin.bases : origin.site ? folders : folders.reverse(),
    select: [...options.keys()].some((key) => SELECTING.test(key)) ? select : undefined,
    as: isLiteral || options.has('literal') || options.has('code') ? 'code' : 'source',
  };
  const framed = (code: string) =>
    [options.get('prepend'), options.has('dedent') ? dedented(code) : code, options.get('append')]
      .filter(Boolean)
      .join('\n');
  return { include, language: options.get('language') ?? options.get('code'), framed };
}

function includedPart(text: string, options: Options): string | undefined {
  const [start, end] = ['start-line', 'end-line'].map((key) =>
    options.has(key) ? Number(options.get(key)) : undefined,
  );
  const lines = text.split('\n').slice(start, end).join('\n');
  return textBetween(
    lines,
    unquoted(options.get('start-after')),
    unquoted(options.get('end-before')),
  );
}

function literalPart(text: string, options: Options): string | undefined {
  const [object, list] = [options.get('pyobject'), options.get('lines')];
  const lines = (object ? pythonObjectIn(text, object) : text)?.split('\n');
  if (!lines || options.has('diff')) return undefined;
  const indexOf = (key: string, from: number) => {
    const mark = unquoted(options.get(key));
    const index =
      mark === undefined
        ? undefined
        : lines.findIndex((line, at) => at >= from && line.includes(mark));
    return index === undefined
      ? undefined
      : index < 0
        ? NaN
        : index + Number(/after|end-at/.test(key));
  };
  const start = indexOf('start-at', 0) ?? indexOf('start-after', 0) ?? 0;
  const end = indexOf('end-at', start) ?? indexOf('end-before', start + 1) ?? lines.length;
  if (Number.isNaN(start + end)) return undefined;
  const part = lines.slice(start, end).join('\n');
  return list ? linesIn(part, rangesIn(list, '-')) : part;
}

/** MyST's options are YAML. */
function unquoted(value: string | undefined): string | undefined {
  return value?.replace(/^(["'])(.*)\1$/, '$2');
}
