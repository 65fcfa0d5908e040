import { outsideCode } from '../../markdown/outside-code.js';
import { parentOf } from '../file-tree.js';
import { attributesIn, fenced, type IncludeSyntax, withoutFrontMatter } from './include-syntax.js';

const IMPORT =
  /^import +(?<name>[A-Za-z_]\w{0,99})(?:, *\{[^{}]{0,500}\})? +from +["'](?<path>[^"'\n]{1,500})["']/;
const ANY_IMPORT = /^(?<statement>import\s[^"'`]{0,2000}?["'][^"'\n]{1,500}["'];?$)/;
const RAW = /^!*raw-loader!|\?raw$/;
const MAX_IMPORTS = 500;

/** A partial that is imported and then used as a component, or a file's text that is shown in one. */
export function mdxIncludes(text: string): IncludeSyntax[] {
  if (!/^import /m.test(text)) return [];
  const imports = [...text.matchAll(outsideCode(IMPORT))]
    .map(({ groups: { name = '', path = '' } = {} }) => [name, path] as const)
    .filter(([, path]) => /\.mdx?$/.test(path) || RAW.test(path));
  const paths = new Map(imports.slice(0, MAX_IMPORTS));
  if (paths.size === 0) return [];
  const names = [...paths.keys()].join('|');
  const attributes = String.raw`(\s[^<>]{0,2000}?)?`;
  const placeOf = (name: string, bases: string[], file: string) => {
    const path = (paths.get(name) ?? '').replace(RAW, '');
    return {
      target: path.replace(/^(?:@site|@|~)?\//, ''),
      from: path.startsWith('.') ? [parentOf(file)] : bases,
    };
  };
  return [
    {
      pattern: new RegExp(
        String.raw`<(${names})${attributes}(?:/>|>((?:(?!<\1\b)[^]){0,5000}?)</\1>)`,
        'gm',
      ),
      read([, name = '', written = '', children = ''], { bases, file }) {
        const props = attributesIn(written).set('children', children.trim());
        return [
          {
            ...placeOf(name, bases, file),
            as: 'source',
            write: (source) => partial(source, props),
          },
        ];
      },
    },
    {
      pattern: new RegExp(
        String.raw`<(\w+)${attributes}>\s{0,99}\{(${names})\}\s{0,99}</\1>`,
        'gm',
      ),
      read([, , written = '', name = ''], { bases, file }) {
        const place = placeOf(name, bases, file);
        return [
          {
            ...place,
            as: 'code',
            write: fenced(place.target, attributesIn(written).get('language')),
          },
        ];
      },
    },
  ];
}

function partial(source: string, props: Map<string, string>): string {
  let replaced = 0;
  const body = withoutFrontMatter(source)
    .replace(outsideCode(ANY_IMPORT), (written) => (written.startsWith('import') ? '' : written))
    .replace(
      /\{props\.(\w+)\}/g,
      (written, name: string) => (++replaced <= MAX_IMPORTS && props.get(name)) || written,
    )
    .trim();
  // One line may be part of a sentence.
  return body.includes('\n') ? `\n${body}\n` : body;
}
