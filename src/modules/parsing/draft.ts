import { canonicalJson, sha256 } from '../../common/hashing.js';
import type { Labels } from '../../common/labels.js';
import { chunkDocument } from './chunk-document.js';
import type { Structure } from './document-model.js';
import { parserVersionOf, PDF_WITHOUT_OCR } from './formats.js';
import { holdsSecret } from './held-secrets.js';
import { type DocumentSource, parseDocument } from './parse-document.js';
import { splitNote } from './sites/page-note.js';
import { sketchOf } from './sketch.js';

export interface Upload extends DocumentSource {
  /** Where citations link to. */
  url?: string | null;
  /** Labels from the upload, which override those of the front matter. */
  labels?: Labels | null;
}

export type Draft = Awaited<ReturnType<typeof draftOf>>;

/**
 * Parses and chunks an upload into a row of `document_versions`, without its id. Most of the row is
 * two strings, which are cheap to pass between threads.
 */
export async function draftOf(upload: Upload) {
  const { documentId, bytes, encoding = null, url = null } = upload;
  const document = await parseDocument(upload);
  const { text, sections, blocks, includes = [], warnings = [] } = document;
  const chunks = chunkDocument(document);
  const title = document.title ?? documentId;
  const structure = JSON.stringify({ sections, blocks, chunks } satisfies Structure);
  const labels = canonicalJson({ ...document.labels, ...upload.labels });
  const content = [title, url, sha256(text), sha256(structure), ...includes];
  return {
    documentId,
    sourceSha256: sha256(bytes),
    /**
     * The hash without the page note, so that it equals the hash of the same file as an include.
     */
    fileSha256: sha256(splitNote(bytes).bytes),
    // This hashes the content, not the bytes, so other line ends do not make a new version.
    contentSha256: sha256(JSON.stringify(labels === '{}' ? content : [...content, labels])),
    parserVersion: document.awaitsOcr
      ? PDF_WITHOUT_OCR
      : parserVersionOf(documentId, upload.mediaType),
    encoding,
    title,
    url,
    labels,
    uploadLabels: JSON.stringify(upload.labels ?? {}),
    includes,
    includeHashes: document.includeHashes ?? [],
    chunks: chunks.length,
    warnings: warnings.map((warning) => `${documentId} ${warning}`),
    text,
    structure,
    sketch: sketchOf(text),
    heldSecret: await holdsSecret(upload, document),
  };
}
