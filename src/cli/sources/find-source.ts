import { OperatorError } from '../../common/operator-error.js';
import type { Schema, ServiceClient } from '../client/index.js';

/** Finds a source by its id, name or URL. */
export async function findSource(
  client: ServiceClient,
  nameOrId: string,
  scope?: string,
): Promise<Schema<'Source'>> {
  const sources = await client.list('/v1/sources', { query: { scope } });
  const [found, ...others] = sources.filter(({ sourceId, name, url }) =>
    [sourceId, name, url].includes(nameOrId),
  );
  if (!found)
    throw new OperatorError('There is no such source. "footnote source list" names them.');
  if (others.length === 0) return found;
  const ids = [found, ...others].map((source) => `${source.sourceId} in ${source.scope}`);
  throw new OperatorError(`That could be ${ids.join(' or ')}. Give its id, or add --scope.`);
}
