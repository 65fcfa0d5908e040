import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { chunkDocument } from '../dist/src/modules/parsing/chunk-document.js';
import { formatOf } from '../dist/src/modules/parsing/formats.js';
import { parseDocument } from '../dist/src/modules/parsing/parse-document.js';
import { buildSegment } from '../dist/src/modules/retrieval/sparse/build-segment.js';
import { documentsFolderOf } from './set-documents.js';

export const OWN_SETS = fileURLToPath(new URL('sets', import.meta.url));

/** Every folder in `parents` that holds a `questions.jsonl`. */
export function findSets(parents) {
  return parents
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
    .filter((folder) => existsSync(join(folder, 'questions.jsonl')))
    .map((folder) => ({ name: basename(folder), folder }))
    .sort((one, other) => one.name.localeCompare(other.name));
}

/** Each question gets its recorded `rewrite`, where the set has one. */
export function readQuestions(folder) {
  const rewrites = new Map(
    readLines(join(folder, 'rewrites.jsonl')).map(({ question, rewrite }) => [question, rewrite]),
  );
  return readLines(join(folder, 'questions.jsonl')).map((item) => ({
    ...item,
    rewrite: rewrites.get(item.question),
  }));
}

/** A set with its documents parsed and indexed. Both are kept in `cacheFolder`. */
export async function readSet({ name, folder }, cacheFolder) {
  const cached = async (ending, make) => {
    const file = join(cacheFolder, `${name}.${ending}`);
    if (existsSync(file)) return deserialize(readFileSync(file));
    const made = await make();
    mkdirSync(cacheFolder, { recursive: true });
    writeFileSync(file, serialize(made));
    return made;
  };
  const parsed = await cached('parsed', () => parseAll(documentsFolderOf(folder, cacheFolder)));
  const documents = new Map(parsed.map((each) => [each.documentId, stored(name, each)]));
  const segment = await cached('index', () => buildSegment([...documents.values()]));
  return { name, documents, segment, questions: readQuestions(folder) };
}

export function readLines(file) {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

async function parseAll(folder) {
  const documents = [];
  for (const documentId of readdirSync(folder, { recursive: true }).sort()) {
    const file = join(folder, documentId);
    if (!statSync(file).isFile() || !formatOf(documentId)) continue;
    try {
      documents.push({
        ...(await parseDocument({ bytes: readFileSync(file), documentId })),
        documentId,
      });
    } catch (error) {
      console.error(`Skipped: ${error.message}`);
    }
  }
  return documents;
}

function stored(scope, parsed) {
  const { documentId, title } = parsed;
  const chunks = chunkDocument(parsed).map((chunk, at) => ({
    ...chunk,
    chunkId: `${documentId}-${at}`,
  }));
  return {
    ...parsed,
    scope,
    documentVersion: documentId,
    title: title ?? documentId,
    url: null,
    chunks,
  };
}
