import { readSettings } from '../../../common/settings/setting.js';
import { ClusterSettings } from './cluster.settings.js';

const read = (url: string) => readSettings(ClusterSettings, { FOOTNOTE_SEARCH_URL: url });

it('takes several nodes, and a password with encoded signs', () => {
  expect(read('https://me:100%25@one:9200,http://[::1]:9200').urls).toHaveLength(2);
});

it.each(['https://me:100%@one:9200', 'https://me:%ff@one', 'http://one:99999', 'one:9200'])(
  'refuses %s, and does not repeat it',
  (url) => {
    expect(() => read(url)).toThrow(
      /^Check the settings: FOOTNOTE_SEARCH_URL must look like \S+ with signs percent-encoded\.$/,
    );
  },
);
