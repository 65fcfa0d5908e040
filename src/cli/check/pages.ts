import { readdir, readFile, stat } from 'node:fs/promises';
import { join, normalize, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { OperatorError } from '../../common/operator-error.js';
import type { ParsedDocument } from '../../modules/corpus/documents/document-model.js';
import { formatOf } from '../../modules/parsing/formats.js';
import { parseDocument } from '../../modules/parsing/parse-document.js';
import { UnreadableDocument } from '../../modules/parsing/unreadable-document.js';

/** A file whose statements are checked. */
export interface Page extends ParsedDocument {
  /** As the user named it, with `/`. */
  file: string;
  /** Null for standard input. */
  absolutePath: string | null;
}

export const STANDARD_INPUT = '-';

/** In the other formats the text is not the source, so a line number would mean nothing. */
const isCheckableFile = (file: string): boolean =>
  /^(?:markdown|mdx|text)$/.test(formatOf(file) ?? '');

/** A folder stands for the Markdown and text files below it. */
export async function readPages(paths: string[], encoding?: string): Promise<Page[]> {
  const pages: Page[] = [];
  for (const path of new Set((await Promise.all(paths.map(filesAt))).flat())) {
    pages.push(await readPage(path, encoding));
  }
  return pages;
}

async function filesAt(path: string): Promise<string[]> {
  if (path === STANDARD_INPUT || !(await stat(path)).isDirectory()) return [normalize(path)];
  const files = await filesBelow(path);
  if (files.length === 0) throw new OperatorError(`${path} holds no Markdown or text file.`);
  return files.sort();
}

async function filesBelow(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const found = entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .map(async (entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(path);
      return isCheckableFile(path) ? [path] : [];
    });
  return (await Promise.all(found)).flat();
}

async function readPage(path: string, encoding?: string): Promise<Page> {
  const isPiped = path === STANDARD_INPUT;
  const file = isPiped ? 'stdin' : path.replaceAll(sep, '/');
  const format = formatOf(file);
  if (format && !/^(?:markdown|mdx|text|rst|asciidoc)$/.test(format)) {
    throw new OperatorError(`${file} is not Markdown or text, which is what can be checked.`);
  }
  const location = { file, absolutePath: isPiped ? null : resolve(path).replaceAll(sep, '/') };
  const bytes = isPiped ? await buffer(process.stdin) : await readFile(path);
  try {
    const mediaType = format ? undefined : 'text/markdown';
    return {
      ...location,
      ...(await parseDocument({ bytes, documentId: file, mediaType, encoding })),
    };
  } catch (error) {
    if (!(error instanceof UnreadableDocument) || error.code !== 'DOCUMENT_HAS_NO_TEXT')
      throw error;
    return { ...location, text: '', title: null, sections: [], blocks: [] };
  }
}
