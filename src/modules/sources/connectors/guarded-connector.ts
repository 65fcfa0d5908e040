import { within } from '../../../common/deadline.js';
import { AddressGuard, RefusedAddress } from '../../../common/http/address-guard.js';
import { Connector, type Listing, type SourceDefinition, type SyncContext } from './connector.js';
import type { ConnectorSettings } from './connector.settings.js';
import { networkFailure } from './network-failure.js';
import { ScratchFolder } from './scratch.js';
import { SyncSession, tooLarge } from './sync-session.js';

const LOOKUP_MS = 5000;

/** Each reader is loaded on first use, since the S3 client alone would slow every start. */
const READERS = {
  git: async () => (await import('./git/list-repository.js')).listRepository,
  website: async () => (await import('./website/list-website.js')).listWebsite,
  s3: async () => (await import('./s3/list-bucket.js')).listBucket,
};

/** Reads each kind of source behind the address guard and within the limits. */
export class GuardedConnector extends Connector {
  constructor(private readonly settings: ConnectorSettings) {
    super();
  }

  async open(source: SourceDefinition, context: SyncContext): Promise<Listing> {
    const list = await READERS[source.kind]();
    const session = new SyncSession(source, context, this.settings, await ScratchFolder.create());
    const { maxSeconds } = this.settings;
    const timeout = tooLarge(
      `took more than ${maxSeconds} s to read`,
      'FOOTNOTE_SOURCE_MAX_SECONDS',
    );
    const timer = setTimeout(() => session.stop(timeout), maxSeconds * 1000);
    try {
      const listing = await withAbortReason(session, () => list(session));
      const entries = listing.entries.map((entry) => ({
        ...entry,
        read: () => withAbortReason(session, () => entry.read()),
      }));
      return { ...listing, entries, close: () => session.close() };
    } catch (error) {
      await session.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * A name that does not resolve is accepted here and left to the sync, since the fault may be
   * temporary.
   */
  async checkAddress({ kind, url, options }: SourceDefinition): Promise<void> {
    const address = kind === 's3' ? options.endpoint : url;
    if (!address) return;
    const guard = new AddressGuard(this.settings.allowedNetworks);
    try {
      await within(LOOKUP_MS, guard.addressesOf(new URL(address)));
    } catch (error) {
      if (error instanceof RefusedAddress) throw networkFailure(new URL(address), error);
    }
  }
}

/**
 * Runs `work`. If the session stops, it throws the reason for the stop in place of the error that
 * it caused.
 */
async function withAbortReason<Result>({ signal }: SyncSession, work: () => Promise<Result>) {
  try {
    signal.throwIfAborted();
    return await work();
  } finally {
    signal.throwIfAborted();
  }
}
