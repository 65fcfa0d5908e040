import { availableParallelism } from 'node:os';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { PARSING_LIMITS } from './limits.js';
import type { DocumentSource } from './parse-document.js';
import type { ChunkedDocument, ParserReply } from './parser.worker.js';
import { UnreadableDocument } from './unreadable-document.js';

/** At least two, so that one long PDF does not hold up every other upload. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
const IDLE_MILLISECONDS = 10_000;

/** Parses and chunks documents on other threads, so that no file can stall leases or requests. */
@Injectable()
export class ParserPool implements OnApplicationShutdown {
  protected readonly limits: { seconds: number; heapMebibytes: number } = PARSING_LIMITS;
  /** Documents wait here and not in the pool, so that waiting does not count as their time. */
  private readonly turn = pLimit(THREADS);
  private threads: Piscina<DocumentSource, ParserReply> | undefined;

  /** Rejects with an `UnreadableDocument`, a 4xx problem, when the fault is the file's. */
  async parse(source: DocumentSource): Promise<ChunkedDocument> {
    const reply = await this.turn(() => this.run(source));
    if ('document' in reply) return reply.document;
    throw new UnreadableDocument(reply.code, reply.reason, source.documentId);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.threads?.destroy();
  }

  private async run(source: DocumentSource): Promise<ParserReply> {
    const { seconds, heapMebibytes } = this.limits;
    this.threads ??= this.startThreads();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), seconds * 1000);
    try {
      return await this.threads.run(source, { signal: deadline.signal });
    } catch (error) {
      if (deadline.signal.aborted) return tooComplex(`${seconds} seconds`);
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      return tooComplex(`${heapMebibytes} MiB of memory`);
    } finally {
      clearTimeout(timer);
    }
  }

  private startThreads(): Piscina<DocumentSource, ParserReply> {
    return new Piscina({
      filename: new URL('./parser.worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_MILLISECONDS,
      resourceLimits: { maxOldGenerationSizeMb: this.limits.heapMebibytes },
    });
  }
}

function tooComplex(limit: string): ParserReply {
  return { code: 'DOCUMENT_TOO_COMPLEX', reason: `takes more than ${limit} to read. Split it.` };
}
