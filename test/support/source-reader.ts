import type { SourceFailure } from '../../src/modules/sources/connectors/connector.js';
import { ConnectorSettings } from '../../src/modules/sources/connectors/connector.settings.js';
import {
  defineSource,
  type SourceRequest,
} from '../../src/modules/sources/connectors/define-source.js';
import { GuardedConnector } from '../../src/modules/sources/connectors/guarded-connector.js';

/** Reads one source again and again with no service, and remembers what a sync would. */
export class SourceReader {
  /** By path, as last read. */
  readonly held = new Map<string, { text: string; url: string | null; fingerprint: string }>();
  erased: string[] = [];
  /** As in the service, a file that failed has no fingerprint at the next sync. */
  private failed = new Set<string>();
  private state: unknown = null;
  private readonly connector: GuardedConnector;

  constructor(
    public source: SourceRequest,
    settings: Partial<ConnectorSettings> = {},
  ) {
    const allowed = { allowedNetworks: ['127.0.0.1/32'] };
    this.connector = new GuardedConnector(
      Object.assign(new ConnectorSettings(), allowed, settings),
    );
  }

  /** `read` names the entries that were new or changed. Notes are given as `path CODE`. */
  async sync(signal = new AbortController().signal) {
    const { held, state, erased } = this;
    const current = [...held].filter(([path]) => !this.failed.has(path));
    const fingerprints = new Map(current.map(([path, { fingerprint }]) => [path, fingerprint]));
    const known = { state, fingerprints, storedPaths: new Set(held.keys()), erased };
    const context = { ...known, signal, onProgress: () => undefined };
    const listing = await this.connector.open(defineSource(this.source), context);
    try {
      const changed = listing.entries.filter(
        (one) => fingerprints.get(one.path) !== one.fingerprint,
      );
      for (const entry of changed) {
        const { path, url, fingerprint } = entry;
        held.set(path, { text: (await entry.read()).toString(), url, fingerprint });
      }
      const present = new Set([...listing.entries, ...listing.failed].map(({ path }) => path));
      const gone = [...held.keys()].filter((path) => !present.has(path)).sort();
      for (const path of gone) held.delete(path);
      this.failed = new Set(listing.failed.map(({ path }) => path));
      this.state = JSON.parse(JSON.stringify(listing.state));
      const [failed = [], skipped = []] = [listing.failed, listing.skipped].map((notes) =>
        notes.map(({ path, code }) => `${path} ${code}`).sort(),
      );
      const read = changed.map(({ path }) => path).sort();
      return { read, gone, failed, skipped, revision: listing.revision };
    } finally {
      await listing.close();
    }
  }

  /** Runs a sync that must fail, and gives its error as `CODE: message`. */
  failure(): Promise<string> {
    return this.sync().then(
      () => 'The sync did not fail.',
      ({ code, message }: SourceFailure) => `${code}: ${message}`,
    );
  }
}
