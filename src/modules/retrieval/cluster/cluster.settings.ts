import { IsInt, IsOptional, Matches, Max, Min, ValidateBy } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

const NODE_URL =
  /^https?:\/\/(?:[^\s/?#@]+@)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?(?:\/[^\s@]*)?$/i;

/** The client parses each URL and decodes its user and password, and throws if it cannot. */
function isNodeUrl(value: string): boolean {
  try {
    const { username, password } = new URL(value);
    decodeURIComponent(`${username}:${password}`);
    return NODE_URL.test(value);
  } catch {
    return false;
  }
}

export class ClusterSettings {
  @Setting(
    'FOOTNOTE_SEARCH_URL',
    'OpenSearch nodes to search in, separated by commas. A URL may hold a user and password.',
    'each process searches in its own memory',
  )
  @ValidateBy(
    { name: 'isNodeUrl', validator: { validate: isNodeUrl } },
    {
      each: true,
      message:
        '$property must look like https://user:password@host:9200, with signs percent-encoded',
    },
  )
  urls: string[] = [];

  @Setting(
    'FOOTNOTE_SEARCH_CA_FILE',
    "A PEM file with the authority that signed the nodes' certificates.",
    "Node's own authorities",
  )
  @IsOptional()
  caFile?: string;

  @Setting('FOOTNOTE_SEARCH_PREFIX', 'What the names of its indexes in OpenSearch start with.')
  @Matches(/^[a-z][a-z\d_-]{0,63}$/)
  prefix: string = 'footnote';

  @Setting('FOOTNOTE_SEARCH_SHARDS', 'Primary shards of each index that it creates in OpenSearch.')
  @IsInt()
  @Min(1)
  @Max(1024)
  shards: number = 1;

  get isEnabled(): boolean {
    return this.urls.length > 0;
  }
}
