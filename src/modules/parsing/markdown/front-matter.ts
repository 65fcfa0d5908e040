import { isMap, isScalar, parseDocument } from 'yaml';
import { isLabel, type Labels, MAX_LABELS } from '../../../common/labels.js';

const FRONT_MATTER = /^\n*(---|\+\+\+)[ \t]*\n((?:[^\n]*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const FIRST_FIELD = /^(?:[ \t]*(?:#.*)?\n)*(?:[ \t]*["']?[\p{L}_$][^\n:=]{0,60}[:=]|\[|$)/u;
const MAX_LENGTH = 64 * 1024;
const PROSE_FIELDS = ['title', 'description'];

/** YAML or TOML front matter: where it ends, and its fields that have a single value. */
export function frontMatterOf(text: string): { end: number; fields: [string, string][] } {
  const [whole, fence, fields = ''] = FRONT_MATTER.exec(text.slice(0, MAX_LENGTH)) ?? [];
  if (!whole || !FIRST_FIELD.test(fields)) return { end: 0, fields: [] };
  const scalars = fence === '---' ? scalarsIn(fields) : tomlLines(fields).flatMap(scalarsIn);
  return { end: whole.length, fields: scalars };
}

/** Where the front matter ends, its title, and its other fields as labels. */
export function readFrontMatter(text: string): { end: number; title?: string; labels?: Labels } {
  const { end, fields: scalars } = frontMatterOf(text);
  const labels = scalars.filter((field) => !PROSE_FIELDS.includes(field[0]) && isLabel(field));
  return {
    end,
    title: scalars.find(([name]) => name === 'title')?.[1],
    ...(labels.length > 0 && { labels: Object.fromEntries(labels.slice(0, MAX_LABELS)) }),
  };
}

/**
 * The fields with a single value, as text. Errors are ignored, so one bad field does not lose the
 * others.
 */
function scalarsIn(yaml: string): [string, string][] {
  const { contents } = parseDocument(yaml, { schema: 'failsafe' });
  return (isMap(contents) ? contents.items : []).flatMap(({ key, value }) =>
    isScalar(key) && isScalar(value) && typeof value.value === 'string'
      ? [[String(key.value), value.value.normalize().trim()] as [string, string]]
      : [],
  );
}

/** The fields above the first table, each as a line of YAML. */
function tomlLines(toml: string): string[] {
  const [top = ''] = toml.split(/^\[/m);
  return (top.match(/^[\w-]+ *=.*/gm) ?? []).map((line) => line.replace(/^([\w-]+) *=/, '$1: '));
}
