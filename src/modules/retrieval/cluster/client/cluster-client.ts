import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Client } from '@opensearch-project/opensearch';
import pRetry from 'p-retry';
import { OperatorError } from '../../../../common/operator-error.js';
import { SearchUnavailable } from '../../search-unavailable.js';
import { ClusterSettings } from '../cluster.settings.js';
import {
  type BulkReply,
  failureOf,
  refusalOf,
  type SearchReply,
  wholeResult,
} from './cluster-replies.js';

const READ_TIMEOUT_MS = 10_000;
const WRITE_TIMEOUT_MS = 60_000;
/** How long a write waits for a shard that has no copy. The other indexes' next batches wait with it. */
const SHARD_WAIT = '5s';
/** In characters. A node holds a whole request in its heap. */
const BULK_LENGTH = 2_000_000;
const BULK_RETRIES = { retries: 5, minTimeout: 100, randomize: true };

interface Call {
  body?: object;
  /** Lines of JSON, each with its line break. */
  lines?: string;
  query?: Record<string, string | boolean>;
  timeoutMs?: number;
  /** Statuses that are no failure. */
  accept?: number[];
}

/**
 * Requests to OpenSearch. The official client tries another node after a lost connection, a timeout
 * or a 502 to 504. It does not retry a 429, and passes a reply that is partly failed as a success.
 */
@Injectable()
export class ClusterClient implements OnApplicationShutdown {
  private readonly authority: Buffer | undefined;
  private client: Promise<Client> | undefined;

  constructor(private readonly settings: ClusterSettings) {
    this.authority =
      settings.isEnabled && settings.caFile ? readAuthority(settings.caFile) : undefined;
  }

  async request<Reply>(method: string, path: string, call: Call = {}): Promise<Reply> {
    const { transport } = await (this.client ??= this.connect());
    try {
      const response = await transport.request(
        { method, path, body: call.body, bulkBody: call.lines, querystring: call.query },
        { requestTimeout: call.timeoutMs ?? READ_TIMEOUT_MS, ignore: call.accept },
      );
      return response.body as Reply;
    } catch (error) {
      throw failureOf(error);
    }
  }

  /** One whole result for each search, all from the same copy of each shard. */
  async search(index: string, searches: object[]): Promise<SearchReply[]> {
    const header = JSON.stringify({
      preference: randomUUID(),
      allow_partial_search_results: false,
    });
    const lines = searches.map((search) => `${header}\n${JSON.stringify(search)}\n`).join('');
    const { responses } = await this.request<{ responses: SearchReply[] }>(
      'POST',
      `/${index}/_msearch`,
      { lines },
    );
    return responses.map(wholeResult);
  }

  /** Resolves once every entry can be searched. Each is the two lines of a bulk request. */
  async write(index: string, entries: string[]): Promise<void> {
    for (let first = 0, end = 0; first < entries.length; first = end) {
      for (let length = 0; end < entries.length && length < BULK_LENGTH; end++)
        length += entries[end]?.length ?? 0;
      await this.writeWithRetries(index, entries.slice(first, end));
    }
    const { _shards } = await this.request<Pick<SearchReply, '_shards'>>(
      'POST',
      `/${index}/_refresh`,
      { timeoutMs: WRITE_TIMEOUT_MS },
    );
    if (_shards.failed > 0 || _shards.successful === 0)
      throw new SearchUnavailable('down', 'A shard could not be refreshed.');
  }

  /** Closing the client would wait for requests in flight, which a silent node may never answer. */
  async onApplicationShutdown(): Promise<void> {
    void (await this.client)?.close();
  }

  /** A busy node refuses single entries, in a reply whose status is 200. Only those are sent again. */
  private async writeWithRetries(index: string, entries: string[]): Promise<void> {
    let unwritten = entries;
    const send = async () => {
      const { errors, items } = await this.request<BulkReply>('POST', `/${index}/_bulk`, {
        lines: unwritten.join(''),
        // Without require_alias, a write after a wipe would create an index with no mapping.
        query: {
          require_alias: true,
          timeout: SHARD_WAIT,
          filter_path: 'errors,items.*.status,items.*.error.type',
        },
        timeoutMs: WRITE_TIMEOUT_MS,
      });
      if (!errors) return;
      unwritten = unwritten.filter((_, at) => items[at]?.index.error);
      const refused = items.find(({ index }) => index.error)?.index;
      throw refusalOf(refused?.status ?? 500, refused?.error);
    };
    const isBusy = (error: Error) =>
      error instanceof SearchUnavailable && / 429\b/.test(error.reason);
    await pRetry(send, { ...BULK_RETRIES, shouldRetry: ({ error }) => isBusy(error) });
  }

  /** The library takes a while to load, so a process that has no cluster never does. */
  private async connect(): Promise<Client> {
    const { Client } = await import('@opensearch-project/opensearch');
    const nodes = [...new Set(this.settings.urls)];
    return new Client({ nodes, maxRetries: nodes.length, ssl: { ca: this.authority } });
  }
}

function readAuthority(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch {
    throw new OperatorError('FOOTNOTE_SEARCH_CA_FILE names a file that cannot be read.');
  }
}
