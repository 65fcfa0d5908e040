import { storedDocument } from '../../../../test/support/small-manual.js';
import { sha256 } from '../../../common/hashing.js';
import { buildSegment } from '../sparse/build-segment.js';
import { SEGMENT_VERSION } from './segment-format.js';

const PAGE = `
# Connection pools

## max_connections

The default is 1,024 because it can't exceed SQL limits, e.g. on IPv6. See also \`/etc/pool/a.conf\`.
Is the café read-only? To change it, run:

    pool --force -v setSize

- Retries wait up to 30 seconds since 2019.

| Setting | 含义 |
|---|---|
| keepAlive | 默认值为三次，不能超过上限。 |
`;

it('raises its version when a page gives another segment, or stored ones would be taken for new', async () => {
  const segment = buildSegment([await storedDocument('pools.md', PAGE)]);
  expect([SEGMENT_VERSION, sha256(JSON.stringify(segment)).slice(0, 16)]).toEqual([
    2,
    'd6c373ae23849265',
  ]);
});
