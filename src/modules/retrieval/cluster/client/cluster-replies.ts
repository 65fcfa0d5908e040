import { SearchUnavailable } from '../../search-unavailable.js';

interface ErrorBody {
  type?: string;
}

export interface Aggregate {
  value: number | null;
  buckets?: { key: number; doc_count: number; checksum: Aggregate }[];
}

export interface SearchReply {
  status: number;
  error?: ErrorBody;
  timed_out: boolean;
  _shards: { total: number; successful: number; failed: number };
  hits: { total?: { value: number }; hits: { fields: { key: [string]; payload?: [string] } }[] };
  aggregations?: Partial<Record<string, Aggregate>>;
}

export interface BulkReply {
  errors: boolean;
  items: { index: { status: number; error?: ErrorBody } }[];
}

/** A search that timed out or missed a shard has the status 200, and looks like a smaller corpus. */
export function wholeResult(reply: SearchReply): SearchReply {
  if (reply.error) throw refusalOf(reply.status, reply.error);
  const { total, successful, failed } = reply._shards;
  if (reply.timed_out || failed > 0 || successful < total || total === 0)
    throw new SearchUnavailable('down', 'A search timed out, or reached only some shards.');
  return reply;
}

/** Only a 400 is Footnote's own fault. The server's reason is left out, since it can quote the request. */
export function refusalOf(status: number, error: ErrorBody | undefined): Error {
  const reason = `OpenSearch answered ${status}${error?.type ? ` (${error.type})` : ''}.`;
  const isOwnFault = status === 400 && error?.type !== 'index_closed_exception';
  if (isOwnFault) return new Error(reason);
  const isLost = error?.type === 'index_not_found_exception';
  return new SearchUnavailable(isLost ? 'behind' : 'down', reason);
}

/** The client's errors carry the request and the connection with its password, so none is kept as a cause. */
export function failureOf(error: unknown): Error {
  const { statusCode, body, message } = error as Error & {
    statusCode?: number;
    body?: { error?: ErrorBody };
  };
  if (statusCode) return refusalOf(statusCode, body?.error);
  return new SearchUnavailable('down', `No node could be reached: ${message}`);
}
