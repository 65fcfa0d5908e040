import fc from 'fast-check';
import { evidenceOf } from '../../../../test/support/evidence.js';
import { ALWAYS_ENTAILS } from '../../../../test/support/judges.js';
import { RULES_ONLY } from '../../grounding/index.js';
import { validateClaims } from './validate-claims.js';

async function validate(
  page: string,
  text: string,
  quotes = [page.split('\n').at(-1)],
  judge = ALWAYS_ENTAILS,
) {
  const claims = [{ text, quotes: quotes.map((quote) => ({ text: quote })) }];
  const evidence = await evidenceOf({ 'page.md': page });
  return validateClaims({ kind: 'report', claims }, evidence, 'How does it work?', judge);
}

const PORT = 'The cache listens on port 6379.';

describe('a claim', () => {
  it.each([
    [PORT, 'Yes, the cache uses port 6379.'],
    [PORT, 'The port is 6379.'],
    ['Deploys are not allowed on Fridays.', 'No, deploys are not allowed on Fridays.'],
    [PORT, 'Connect to the cache on port 6379.'],
    [`# Redis\n\n${PORT}`, 'The Redis cache listens on port 6379.'],
    ['The buffer holds 1,024 entries.', 'The buffer has room for １０２４ entries.'],
    ['Requests time out after 60 seconds.', 'A request times out after one minute.'],
    ['The delay is 1 to 5 seconds.', 'The delay is between 1 second and 5 seconds.'],
    ['Uploads are limited to 1 GiB.', 'An upload can be at most 1024 MiB.'],
    ['Failed tasks are retried five times.', 'A failed task gets retried 5 times.'],
    ['Compression is disabled by default.', "Compression isn't enabled by default."],
    ['The region cannot be changed.', 'It is not possible to change the region.'],
    ['The --quiet option hides warnings.', 'Warnings are hidden by --quiet.'],
    ['Reads take 5 ms and writes take 20 ms.', 'Writes take 20 ms.'],
    ['Logs are kept, but are not encrypted.', 'Logs are kept.'],
    ['请求的超时时间为 60 秒。', '请求会在一分钟后超时。'],
    ['失败的任务最多重试三次。', '任务失败后至多重试 3 次。'],
    ['网关不支持断点续传。', '网关无法支持断点续传。'],
    ['启用三码校验后max_connections为２００。', '启用三码校验后，max_connections 是 200。'],
  ])('on "%s" is kept in its own words: %s', async (page, text) => {
    expect(await validate(page, text)).toMatchObject({ claims: [{ text }], limitations: [] });
  });

  const expectNarrowed = async (page: string, text: string, reason: string) => {
    expect(await validate(page, text)).toMatchObject({
      claims: [{ text: page.split('\n').at(-1) }],
      limitations: [expect.stringContaining(reason)],
    });
  };

  it.each([
    [PORT, 'The port is 5432.'],
    [PORT, 'The cache listens on port 637.'],
    [PORT, 'The cache listens on ports 6379 and 6380.'],
    [PORT, '缓存监听 5432 端口。'],
    [`# Moving from 5432\n\n${PORT}`, 'The cache listens on port 5432.'],
    ['The offset is -5.', 'The offset is 5.'],
    ['The ratio is 0.5.', 'The ratio is 5.'],
    ['The ratio is 1.000.', 'The ratio is 1,000.'],
    ['The plugin needs version 9.1.', 'The plugin needs version 9.10.'],
    ['The id is 9007199254740993.', 'The id is 9007199254740992.'],
    ['Failed tasks are retried five times.', 'Failed tasks are retried three times.'],
    ['Failed tasks are retried twice.', 'Failed tasks are retried once.'],
    ['Requests time out after 60 seconds.', 'Requests time out after 60 minutes.'],
    ['Requests time out after 60s.', 'Requests time out after 60ms.'],
    ['Uploads are limited to 5 MB.', 'Uploads are limited to 5 GB.'],
    ['The pool keeps 5 workers for 2 hours.', 'The pool keeps workers for 5 hours.'],
    ['The link runs at 100 Mb/s.', 'The link runs at 100 MB/s.'],
    ['The ring has 2³² slots.', 'The ring has 232 slots.'],
    ['The ring has 2^32 slots.', 'The ring has 32 slots.'],
    ['Backups run at 2 am.', 'Backups run at 2 pm.'],
    ['The queue holds 5k jobs.', 'The queue holds 5M jobs.'],
    ['The queue holds 5 million jobs.', 'The queue holds 5 billion jobs.'],
    ['The queue holds 5 million jobs.', 'The queue holds 5 jobs.'],
    ['A key may send 50 requests per second.', 'A key may send 50 requests per minute.'],
    ['Reads take 5 ms and writes take 20 ms.', 'Writes take 5 ms.'],
    ['Reads take 5 ms and writes take 20 ms.', 'Reads take 20 ms and writes take 5 ms.'],
    ['请求的超时时间为 60 秒。', '请求的超时时间为 60 分钟。'],
    ['失败的任务最多重试三次。', '失败的任务最多重试五次。'],
    ['队列最多容纳 5 万条消息。', '队列最多容纳 5 千条消息。'],
    ['每个密钥每秒可发送 50 个请求。', '每个密钥每分钟可发送 50 个请求。'],
    ['读取耗时 5 毫秒，写入耗时 20 毫秒。', '写入耗时 5 毫秒。'],
  ])('on "%s" is narrowed for a number or unit: %s', (page, text) =>
    expectNarrowed(page, text, 'a number or unit'),
  );

  it.each([
    ['ERR-1042 means that the disk is full.', 'ERR-1043 means that the disk is full.'],
    ['The default of max_connections is 100.', 'The default of max_wal_senders is 100.'],
    ['Push with --force-with-lease to be safe.', 'Push with --force to be safe.'],
    ['The -V flag prints the version.', 'The -v flag prints the version.'],
    ['Settings are read from /etc/agent.conf.', 'Settings are read from /etc/agent.yml.'],
    ['The default log format is JSON.', 'The default log format is XML.'],
    ['Redis listens on port 6379.', 'Memcached listens on port 6379.'],
    ['The agent runs on Linux.', 'The agent runs on Linux and Windows.'],
    ['参数max_connections默认为100。', '参数max_wal_senders默认为100。'],
    ['会话数据保存在 Redis 中。', '会话数据保存在 Memcached 中。'],
  ])('on "%s" is narrowed for a name: %s', (page, text) =>
    expectNarrowed(page, text, 'named something'),
  );

  it.each([
    ['Snapshots are encrypted.', 'Snapshots are not encrypted.'],
    ['Snapshots are encrypted.', 'Snapshots are unencrypted.'],
    ['Snapshots are never deleted.', 'Snapshots are deleted.'],
    ["The gateway doesn't retry writes.", 'The gateway retries writes.'],
    ['No key is stored on disk.', 'The key is stored on disk.'],
    ['It restarts without losing data.', 'It restarts, losing data.'],
    ['Compression is off by default.', 'Compression is on by default.'],
    ['The region field is optional.', 'The region field is required.'],
    ['Reads are cached, but writes are not cached.', 'Writes are cached.'],
    ['Reads are cached, but writes are not.', 'Writes are cached.'],
    ['Reads are cached, but writes are not cached.', 'Reads are not cached.'],
    ['Guests cannot run or modify a job.', 'Guests can modify a job.'],
    ['副本不同步日志。', '副本会同步日志。'],
    ['A batch holds at most 100 items.', 'A batch holds at least 100 items.'],
    ['Hooks run before the commit.', 'Hooks run after the commit.'],
    ['Logs are rotated daily.', 'Logs are rotated weekly.'],
    ['Port 6379 is not encrypted.', '端口 6379 已加密。'],
    ['网关支持断点续传。', '网关不支持断点续传。'],
    ['该操作无法撤销。', '该操作可以撤销。'],
    ['压缩功能默认关闭。', '压缩功能默认开启。'],
    ['禁止在生产环境使用调试模式。', '可以在生产环境使用调试模式。'],
    ['每批最多 100 条。', '每批至少 100 条。'],
  ])('on "%s" is narrowed for what it denies: %s', (page, text) =>
    expectNarrowed(page, text, 'what is denied'),
  );

  it.each([
    [PORT, 'The cache takes anybody at their word.'],
    ['网关支持断点续传。', '网关拥有全部权限。'],
    ['Old logs are archived.', 'Old logs are deleted.'],
  ])('on "%s" is narrowed when there is no model to judge it: %s', async (page, text) => {
    expect(await validate(page, text, [page], RULES_ONLY)).toMatchObject({
      claims: [{ text: page }],
      limitations: [expect.stringContaining('not found to say the same')],
    });
  });

  it.each([
    ['If fsync is off, commits are lost in a crash.', 'Commits vanish in a crash.'],
    ['On Windows, the agent needs administrator rights.', 'The agent needs elevated rights.'],
    ['A batch holds up to 100 items.', 'A batch holds 100 records.'],
  ])('on "%s" is narrowed for a dropped condition: %s', (page, text) =>
    expectNarrowed(page, text, 'left out a condition'),
  );

  it('is narrowed when it swaps who does what to whom', () =>
    expectNarrowed(
      'The scheduler starts the workers.',
      'The workers start the scheduler.',
      'other roles',
    ));

  it.each([
    ['Workers must not share a disk.', 'share a disk'],
    ['The limit is 1500 rows.', '500 rows'],
    ['工作进程不可以共享磁盘。', '可以共享磁盘'],
  ])('that cuts "%s" down to "%s" gets the whole sentence', async (page, cut) => {
    expect((await validate(page, cut, [cut])).claims).toMatchObject([{ text: page }]);
  });

  it.each([[[]], [['']], [['.']], [['The cache listens on port 5432.']]])(
    'is dropped when it quotes %j',
    async (quotes) => {
      expect(await validate(PORT, PORT, quotes)).toMatchObject({
        claims: [],
        limitations: [expect.stringContaining('dropped')],
      });
    },
  );

  it('is kept exactly when its quantity equals the quoted one', async () => {
    const quantity = fc.record({
      amount: fc.constantFrom(1, 2, 60, 120, 3600, 7200),
      unit: fc.constantFrom(['seconds', 1], ['minutes', 60], ['hours', 3600]),
    });
    const sentence = ({ amount, unit }) => `The lease lasts ${amount} ${unit[0]}.`;
    await fc.assert(
      fc.asyncProperty(quantity, quantity, async (quoted, claimed) => {
        const { limitations } = await validate(sentence(quoted), sentence(claimed));
        return (
          (limitations.length === 0) ===
          (quoted.amount * quoted.unit[1] === claimed.amount * claimed.unit[1])
        );
      }),
      { seed: 5 },
    );
  });
});

describe('a quote that was not copied exactly', () => {
  const KEPT = '缓存保留七天。过期后删除。';

  it.each([
    [PORT, `"${PORT}"`, PORT],
    [PORT, '“The cache listens on port 6379”.', PORT.slice(0, -1)],
    [PORT, 'the cache listens on port 6379.', PORT],
    [PORT, '"the cache listens on port 6379..."', PORT.slice(0, -1)],
    [PORT, '… listens on port 6379 […]', 'listens on port 6379'],
    [KEPT, '缓存保留七天. 过期后删除.', KEPT],
    [`1. ${PORT}`, `1. ${PORT}`, PORT],
    [KEPT, `「${KEPT}」`, KEPT],
    ['"Fast" is not "safe"', '"Fast" is not "safe"', '"Fast" is not "safe"'],
  ])('from %s as %s cites the source', async (page, quote, cited) => {
    expect(await validate(page, cited, [quote])).toMatchObject({
      claims: [{ citations: [{ quote: cited }] }],
      limitations: [],
    });
  });

  it.each([
    [PORT, 'The cache listens on port 63...'],
    [PORT, '"..."'],
    [PORT, '1. ...'],
    [PORT, 'The cache ... port 6379.'],
    ['The ratio is 1.5.', 'The ratio is 1…'],
    ['It keeps unencrypted copies.', '...encrypted copies.'],
    ['It keeps non-empty files.', '"empty files"'],
    ['-V prints the version.', '-v prints the version.'],
    ['MB is the unit.', 'mB is the unit.'],
    ['版本是 1。5 个节点可用。', '版本是 1.5'],
  ])('from %s as %s is not found', async (page, quote) => {
    expect((await validate(page, page, [quote])).claims).toEqual([]);
  });
});

it('shows both of two sources that disagree, though the planner cited one', async () => {
  const evidence = await evidenceOf({ 'new.md': PORT, 'old.md': PORT.replace('6379', '6380') });
  const claims = [{ text: PORT, quotes: [{ text: PORT }] }];
  expect(
    await validateClaims({ kind: 'report', claims }, evidence, 'Which port?', RULES_ONLY),
  ).toMatchObject({
    conflicting: true,
    claims: [{ citations: [{ documentId: 'new.md' }] }, { citations: [{ documentId: 'old.md' }] }],
  });
});

it.each([
  ['supported', 'The cache listens on port 5432.'],
  ['contradicted', 'The cache listens on port 6379.'],
  ['contradicted', 'The mail relay listens on port 25.'],
  ['contradicted', 'Invoices are archived after 90 days.'],
] as const)(
  'sets aside the verdict %s on "%s", which the quote does not show',
  async (verdict, statement) => {
    const claims = [{ text: PORT, quotes: [{ text: PORT }] }];
    const evidence = await evidenceOf({ 'page.md': PORT });
    expect(
      await validateClaims({ kind: 'report', verdict, claims }, evidence, statement, RULES_ONLY),
    ).toMatchObject({
      verdict: 'not_enough_evidence',
      claims: [],
    });
  },
);

it('drops a claim whose quote is struck out', async () => {
  expect(await validate(`~~${PORT}~~ It has no port.`, PORT, [PORT])).toMatchObject({
    claims: [],
    limitations: [expect.stringContaining('quoted nothing')],
  });
});

it('cites only exact spans that hold something, whatever the page and the quote are made of', async () => {
  const marks = [
    '1. ',
    '- ',
    '...',
    '…',
    '"',
    '“',
    '。',
    '.',
    '**',
    '`',
    '~~',
    '|',
    '\n',
    '\n\n',
    '# ',
  ];
  const pieces = fc.constantFrom(
    ...marks,
    ' ',
    'port ',
    'not ',
    '63',
    '²',
    '端口',
    '😀',
    '<s>',
    '</s>',
  );
  const text = fc.array(pieces, { minLength: 1, maxLength: 12 }).map((all) => all.join(''));
  let citations = 0;
  await fc.assert(
    fc.asyncProperty(text, text, pieces, async (lead, quoted, extra) => {
      const page = `Port 1.\n\n${lead}${quoted}`;
      const { claims } = await validate(page, quoted, [quoted, extra + quoted, extra]);
      for (const { startOffset, endOffset, quote } of claims.flatMap((claim) => claim.citations)) {
        expect(quote).toMatch(/\S/);
        expect([...page].slice(startOffset, endOffset).join('')).toBe(quote);
        citations++;
      }
    }),
    { seed: 11, numRuns: 400 },
  );
  expect(citations).toBeGreaterThan(50);
});
