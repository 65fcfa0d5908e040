import { setMaxListeners } from 'node:events';
import type { Dispatcher } from 'undici';
import { AddressGuard } from '../../../common/http/address-guard.js';
import { guardedDispatcher } from '../../../common/http/guarded-dispatcher.js';
import { MEBIBYTE } from '../../parsing/index.js';
import { type SourceDefinition, SourceFailure, type SyncContext } from './connector.js';
import type { ConnectorSettings } from './connector.settings.js';
import type { ScratchFolder } from './scratch.js';

/** A server that says nothing for this long is taken to be down. */
export const IDLE_TIMEOUT_MS = 25_000;

/**
 * The resources and limits of one sync: its address guard, HTTP dispatcher, scratch folder and byte
 * counts.
 */
export class SyncSession {
  readonly guard: AddressGuard;
  readonly dispatcher: Dispatcher;
  readonly signal: AbortSignal;
  private readonly abortController = new AbortController();
  private readonly cleanUps: (() => void)[] = [];
  private downloaded = 0;
  private unpacked = 0;

  constructor(
    readonly source: SourceDefinition,
    readonly context: SyncContext,
    readonly settings: ConnectorSettings,
    readonly scratch: ScratchFolder,
  ) {
    this.guard = new AddressGuard(settings.allowedNetworks);
    this.dispatcher = guardedDispatcher(this.guard, IDLE_TIMEOUT_MS);
    this.signal = this.abortController.signal;
    setMaxListeners(0, this.signal);
    const stop = () => this.stop(context.signal.reason);
    context.signal.addEventListener('abort', stop);
    this.onClose(() => context.signal.removeEventListener('abort', stop));
    if (context.signal.aborted) stop();
  }

  /** Ends all that is under way. The first reason is the one that is reported. */
  stop(reason: unknown): void {
    this.abortController.abort(reason);
  }

  countBytes(bytes: number): void {
    this.checkBytes((this.downloaded += bytes));
  }

  /** Counts decompressed bytes, which have the same limit as downloaded ones. */
  countUnpacked(bytes: number): void {
    this.checkBytes((this.unpacked += bytes));
  }

  checkDocuments(count: number): void {
    const { maxDocuments } = this.settings;
    if (count <= maxDocuments) return;
    throw tooLarge(`has more than ${maxDocuments} documents`, 'FOOTNOTE_SOURCE_MAX_DOCUMENTS');
  }

  onClose(cleanUp: () => void): void {
    this.cleanUps.push(cleanUp);
  }

  async close(): Promise<void> {
    this.stop(new Error('The listing is closed.'));
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    await this.dispatcher.destroy();
    await this.scratch.remove();
  }

  checkBytes(bytes: number): void {
    const { maxMebibytes } = this.settings;
    if (bytes <= maxMebibytes * MEBIBYTE) return;
    throw tooLarge(`is larger than ${maxMebibytes} MiB`, 'FOOTNOTE_SOURCE_MAX_MEBIBYTES');
  }
}

export function tooLarge(fault: string, setting?: string): SourceFailure {
  const advice = `Narrow it to a folder or exclude a part${setting ? `, or raise ${setting}` : ''}`;
  return new SourceFailure('SOURCE_TOO_LARGE', `The source ${fault}. ${advice}.`);
}
