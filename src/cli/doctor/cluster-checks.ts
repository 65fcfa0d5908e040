import { readSettings } from '../../common/settings/setting.js';
import { ClusterClient } from '../../modules/retrieval/cluster/client/cluster-client.js';
import { ClusterSettings } from '../../modules/retrieval/cluster/cluster.settings.js';
import { SearchUnavailable } from '../../modules/retrieval/search-unavailable.js';
import { type Check, check } from './check.js';

const OLDEST_MAJOR = 3;

interface Nodes {
  nodes: Record<string, { version: string; plugins: { name: string }[] }>;
}

/** Checks the search cluster, if one is configured. */
export async function checkCluster(): Promise<Check[]> {
  const settings = readSettings(ClusterSettings);
  if (!settings.isEnabled) return [];
  const client = new ClusterClient(settings);
  try {
    const { nodes } = await client.request<Nodes>('GET', '/_nodes/plugins');
    const indexes = `${settings.prefix}-*`;
    const { status } = await client.request<{ status: string }>(
      'GET',
      `/_cluster/health/${indexes}`,
    );
    // A user who may monitor the cluster may still be refused a search.
    if (status !== 'red') await client.request('GET', `/${indexes}/_count`);
    return [checkNodes(Object.values(nodes)), checkHealth(status)];
  } catch (error) {
    if (!(error instanceof SearchUnavailable)) throw error;
    const detail = `${error.reason} Check FOOTNOTE_SEARCH_URL and FOOTNOTE_SEARCH_CA_FILE.`;
    return [{ name: 'opensearch', status: 'failed', detail }];
  } finally {
    await client.onApplicationShutdown();
  }
}

function checkNodes(nodes: Nodes['nodes'][string][]): Check {
  const versions = [...new Set(nodes.map(({ version }) => version))];
  const fault = versions.some((version) => parseInt(version) < OLDEST_MAJOR)
    ? `Footnote needs OpenSearch ${OLDEST_MAJOR} or later.`
    : nodes.some(({ plugins }) => !plugins.some(({ name }) => name === 'opensearch-knn')) &&
      'Install the opensearch-knn plugin on every node.';
  const okDetail = `Version ${versions.join(' and ')} with k-NN, on ${nodes.length} node(s).`;
  return check('opensearch', okDetail, fault);
}

function checkHealth(status: string): Check {
  const fault =
    status === 'red'
      ? 'A shard has no copy. Bring its node back, or delete its index to have it written again.'
      : status === 'yellow' && 'A replica has no node, so the loss of another may stop searches.';
  return check(
    'shards',
    'Every shard has its copies.',
    fault,
    status === 'red' ? 'failed' : 'warning',
  );
}
