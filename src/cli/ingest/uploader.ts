import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { inBatches } from '../../common/in-batches.js';
import { Problem } from '../../common/problem.js';
import { MEBIBYTE } from '../../modules/parsing/limits.js';
import { type FileNote, fileNote } from '../../modules/sources/ingestions/ingestion.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { ProgressBar } from '../output/index.js';
import type { SourceFile } from './folder-scan.js';
import { throughRestart } from './ingestion-wait.js';

type FileInput = Schema<'IngestionFileInput'>;

const BATCH_FILES = 500;
/** In base64, and with its ids, a batch fits the 1 MiB that a proxy allows by default. */
const BATCH_BYTES = 0.6 * MEBIBYTE;
/** Roughly the bytes that a file adds to a request, apart from its id and its content. */
const ENTRY_BYTES = 300;
const BATCH_CONCURRENCY = 3;

/** Gives an open ingestion its files: first all their hashes, and then the content that it asks for. */
export class Uploader {
  constructor(
    private readonly client: ServiceClient,
    private readonly ingestionId: string,
  ) {}

  async list(files: SourceFile[], failed: FileNote[]): Promise<void> {
    const entries: FileInput[] = [
      ...files.map(({ documentId, sha256, isUtf8, address }) => ({
        documentId,
        sha256,
        isUtf8,
        address,
      })),
      ...failed.map(failure),
    ];
    await sendAll(
      batchesOf(entries, () => 0),
      (batch) => this.add(batch),
    );
  }

  async upload(files: SourceFile[]): Promise<void> {
    const bar = new ProgressBar('Uploading', files.length);
    const send = async (batch: SourceFile[]) => {
      const [first] = batch;
      if (first && first.bytes > BATCH_BYTES) await this.sendAlone(first);
      else await this.add(batch.map(withContent));
      bar.advance(batch.length);
    };
    try {
      await sendAll(
        batchesOf(files, ({ bytes }) => bytes),
        send,
      );
    } finally {
      bar.stop();
    }
  }

  private async add(files: FileInput[]): Promise<void> {
    const path = { ingestionId: this.ingestionId };
    await throughRestart(() =>
      this.client.post('/v1/ingestions/{ingestionId}/files', { path, body: { files } }),
    );
  }

  private async sendAlone(file: SourceFile): Promise<void> {
    const { documentId } = file;
    const body = read(file);
    if (!Buffer.isBuffer(body)) return this.add([failure(body)]);
    const path = { ingestionId: this.ingestionId, documentId };
    try {
      await throughRestart(() =>
        this.client.put('/v1/ingestions/{ingestionId}/files/{documentId}', { path, body }),
      );
    } catch (error) {
      // A file that is too large for a proxy fails alone, and the others are still sent.
      const isTooLarge = error instanceof Problem && error.status === 413;
      if (!isTooLarge || error.code === 'INGESTION_TOO_LARGE') throw error;
      await this.add([failure(fileNote(documentId, error.code, `was refused. ${error.message}`))]);
    }
  }
}

async function sendAll<Batch>(batches: Batch[], send: (batch: Batch) => Promise<void>) {
  const limit = pLimit(BATCH_CONCURRENCY);
  try {
    await Promise.all(batches.map((batch) => limit(send, batch)));
  } finally {
    limit.clearQueue();
  }
}

function withContent(file: SourceFile): FileInput {
  const bytes = read(file);
  return Buffer.isBuffer(bytes)
    ? { documentId: file.documentId, content: bytes.toString('base64') }
    : failure(bytes);
}

function read({ documentId, path, content }: SourceFile): Buffer | FileNote {
  try {
    return content ? Buffer.from(content) : readFileSync(path);
  } catch (error) {
    const reason = `cannot be read (${String((error as NodeJS.ErrnoException).code)}).`;
    return fileNote(documentId, 'FILE_UNREADABLE', reason);
  }
}

function failure({ documentId, code, message }: FileNote): FileInput {
  return { documentId, error: { code, message } };
}

function batchesOf<File extends { documentId: string }>(
  files: File[],
  bytesOf: (file: File) => number,
) {
  const sizeOf = (file: File) => bytesOf(file) + Buffer.byteLength(file.documentId) + ENTRY_BYTES;
  return inBatches(files, sizeOf, { items: BATCH_FILES, size: BATCH_BYTES });
}
