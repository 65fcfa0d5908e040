import { availableParallelism } from 'node:os';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Piscina } from 'piscina';
import { sha256 } from '../../common/hashing.js';
import { threadPool } from '../../common/thread-pool.js';
import type { Draft, Upload } from './draft.js';
import { formatOf } from './formats.js';
import { MEBIBYTE, PARSING_LIMITS } from './limits.js';
import { isTiff } from './ocr/picture-file.js';
import { Recogniser } from './ocr/recogniser.js';
import { installedLanguages, type PagePicture } from './ocr/tesseract.js';
import { Archive } from './office/archive.js';
import { LARGE_DOCUMENT_BYTES, ParserScheduler } from './parser-scheduler.js';
import type { ParserReply, ParserTask, ParserFailure } from './parser.worker.js';
import { UnreadableDocument } from './unreadable-document.js';

/** At least two, so that one long PDF does not hold up every other. One more is for small files. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
const MAX_TEXTLESS_FILES = 20_000;
const MEMORY_CHECK_MILLISECONDS = 20;

/** Parses and chunks documents on other threads, so that no file can stall leases or requests. */
@Injectable()
export class ParserPool implements OnApplicationShutdown {
  protected readonly limits: { seconds: number; memoryMebibytes: number } = PARSING_LIMITS;
  private readonly logger = new Logger(ParserPool.name);
  /** Documents wait here and not in the pool, so that waiting does not count as their time. */
  private readonly scheduler = new ParserScheduler(THREADS);
  private readonly recogniser = new Recogniser();
  /**
   * The files in which OCR found no text, by hash. They are never stored, so each ingest sends them
   * again.
   */
  private readonly textless = new LRUCache<string, UnreadableDocument>({ max: MAX_TEXTLESS_FILES });
  private threads: Piscina<ParserTask, ParserReply | ParserFailure> | undefined;

  /** Rejects with an `UnreadableDocument`, a 4xx problem, when the fault is the file's. */
  async parse(upload: Upload): Promise<Draft> {
    const languages = installedLanguages();
    const ocr = languages.length > 0 ? { readsChinese: languages.includes('chi_sim') } : undefined;
    try {
      const { draft, scans = [] } = await this.dispatch({ ...upload, ocr });
      return draft ?? (await this.readScans({ ...upload, ocr }, scans));
    } catch (error) {
      throw error instanceof UnreadableDocument ? error.named(upload.documentId) : error;
    }
  }

  async onApplicationShutdown(): Promise<void> {
    this.recogniser.stop();
    await this.threads?.destroy();
  }

  /** Tesseract runs in processes of its own, while the threads read other documents. */
  private async readScans(upload: Upload, scans: number[]): Promise<Draft> {
    const hash = sha256(upload.bytes);
    const known = this.textless.get(hash);
    if (known) throw known;
    try {
      const pages = await this.recogniser.recognise(scans, (page) => this.pictureOf(upload, page));
      const { draft } = await this.dispatch({
        ...upload,
        ocr: upload.ocr && { ...upload.ocr, pages },
      });
      if (!draft) throw new Error('A reader asked for OCR twice.');
      return draft;
    } catch (error) {
      if (error instanceof UnreadableDocument && error.code === 'DOCUMENT_HAS_NO_TEXT')
        this.textless.set(hash, error);
      throw error;
    }
  }

  private async pictureOf(upload: Upload, page: number): Promise<PagePicture> {
    const { bytes, documentId, mediaType } = upload;
    if (formatOf(documentId, mediaType) === 'picture')
      return { bytes, frame: isTiff(bytes) ? page - 1 : undefined };
    const { picture } = await this.dispatch({ ...upload, pageToDraw: page });
    if (!picture) throw new Error('A page was not drawn.');
    return picture;
  }

  private async dispatch(task: ParserTask): Promise<ParserReply> {
    const work = task.pageToDraw ? LARGE_DOCUMENT_BYTES : await estimatedBytes(task);
    const reply = await this.scheduler.run(work, () => this.run(task));
    if (!('code' in reply)) return reply;
    if (reply.frames) this.logger.error({ msg: 'A parser failed', frames: reply.frames });
    throw new UnreadableDocument(reply.code, reply.reason);
  }

  private async run(upload: ParserTask): Promise<ParserReply | ParserFailure> {
    const { seconds, memoryMebibytes } = this.limits;
    const memory = `${memoryMebibytes} MiB of memory`;
    this.threads ??= this.startThreads();
    const limit = new AbortController();
    const deadline = setTimeout(() => limit.abort(`${seconds} seconds`), seconds * 1000);
    // PDF.js decrypts and expands streams outside the heap, where a thread's limit does not reach.
    const isPdf = formatOf(upload.documentId, upload.mediaType) === 'pdf';
    const watch = isPdf ? watchMemoryGrowth(memoryMebibytes, () => limit.abort(memory)) : undefined;
    try {
      return await this.threads.run(upload, { signal: limit.signal });
    } catch (error) {
      if (limit.signal.aborted) return tooComplex(limit.signal.reason as string);
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      return tooComplex(memory);
    } finally {
      clearTimeout(deadline);
      clearInterval(watch);
    }
  }

  private startThreads(): Piscina<ParserTask, ParserReply | ParserFailure> {
    return threadPool(new URL('./parser.worker.js', import.meta.url), {
      maxThreads: THREADS + 1,
      resourceLimits: { maxOldGenerationSizeMb: this.limits.memoryMebibytes },
    });
  }
}

/**
 * Estimates the bytes to parse, for scheduling. A PDF always counts as large, since its inflated
 * size is unknown.
 */
async function estimatedBytes({ bytes, documentId, mediaType }: Upload): Promise<number> {
  const format = formatOf(documentId, mediaType);
  if (format === 'pdf') return LARGE_DOCUMENT_BYTES + bytes.length;
  if (format === 'picture') return 0;
  const isArchive = bytes[0] === 0x50 && bytes[1] === 0x4b;
  // An archive that cannot be opened counts as small, since it is refused at once.
  return isArchive
    ? Archive.open(bytes).then(
        ({ size }) => size,
        () => 0,
      )
    : bytes.length;
}

/** Watches the memory of the whole process, since Node cannot report that of a busy thread. */
function watchMemoryGrowth(mebibytes: number, callback: () => void): NodeJS.Timeout {
  const ceiling = process.memoryUsage.rss() + mebibytes * MEBIBYTE;
  return setInterval(() => {
    if (process.memoryUsage.rss() > ceiling) callback();
  }, MEMORY_CHECK_MILLISECONDS);
}

function tooComplex(limit: string): ParserFailure {
  return { code: 'DOCUMENT_TOO_COMPLEX', reason: `takes more than ${limit} to read. Split it.` };
}
