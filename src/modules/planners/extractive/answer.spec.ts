import { smallManual } from '../../../../test/support/small-manual.js';

const numbered = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');

describe('one of fifty error codes', () => {
  const causes = ['the disk is full', 'the lease expired', 'the token was revoked'];
  const cause = (at: number) => `${causes[at % causes.length]} on shard ${at}`;

  it.each<[string, (at: number) => string, string]>([
    [
      'a list',
      (at) => `- ERR-${1000 + at}: ${cause(at)}.`,
      'ERR-1042: the disk is full on shard 42.',
    ],
    [
      'lines',
      (at) => `ERR-${1000 + at} means ${cause(at)}.`,
      'ERR-1042 means the disk is full on shard 42.',
    ],
    [
      'headings',
      (at) => `## ERR-${1000 + at}\n\nSeen when ${cause(at)}.\n`,
      'ERR-1042\nSeen when the disk is full on shard 42.',
    ],
    [
      'a table',
      (at) => `${at ? '' : '| Code | Cause |\n|---|---|\n'}| ERR-${1000 + at} | ${cause(at)} |`,
      'Code: ERR-1042; Cause: the disk is full on shard 42',
    ],
  ])('is found alone in %s, and an unknown one is not', async (_, line, expected) => {
    const manual = await smallManual({ 'errors.md': `# Error codes\n\n${numbered(50, line)}` });
    expect(manual.answer('What does ERR-1042 mean?')).toEqual([expected]);
    expect(manual.answer('What does error code ERR-9999 mean?')).toEqual([]);
    expect(manual.evidenceFor('What does ERR-9999 mean?').unknownTerms).toEqual(['ERR-9999']);
  });
});

describe('names that look alike', () => {
  const CONNECTIONS = 'max_connections limits clients. The default is 100.';
  const SENDERS = 'max_wal_senders limits standbys. The default is 10.';
  const FORCE = '--force overwrites the remote branch.';
  const LEASE = '--force-with-lease overwrites it only if nobody else has pushed.';
  const manual = smallManual({
    'settings.md': `# Settings\n\n${CONNECTIONS}\n\n${SENDERS}`,
    'push.md': `# Push\n\n${FORCE}\n\n${LEASE}`,
  });

  it.each([
    ['What is the default of max_connections?', [CONNECTIONS]],
    ['What is the default of max_wal_senders?', [SENDERS]],
    ['max connections', [CONNECTIONS]],
    ['What does --force do?', [FORCE]],
    ['What does --force-with-lease do?', [LEASE]],
    ['What is max_replication_slots?', []],
    ['What does --force-if-includes do?', []],
  ])('answers %j with its own', async (question, expected) => {
    expect((await manual).answer(question)).toEqual(expected);
  });
});

it.each(['三码', 'max_connections', 'max_connections 是多少？', '200'])(
  'finds %j in Chinese with no spaces and full-width digits',
  async (question) => {
    const sentence = '启用三码校验后max_connections为２００。';
    const manual = await smallManual({ 'zh.md': `# 配置\n\n${sentence}\n\n日志保留七天。` });
    expect(manual.answer(question)).toEqual([sentence]);
  },
);

it('reads a late row of the second of two like tables with its header', async () => {
  const table = (firstPort: number) =>
    `| Model | Port |\n|---|---|\n${numbered(200, (at) => `| unit-${at} | ${firstPort + at} |`)}`;
  const manual = await smallManual({
    'hardware.md': `# Hardware\n\n## Routers\n\n${table(1000)}\n\n## Switches\n\n${table(5000)}`,
  });
  expect(manual.claimsFor('Which port does the switch unit-187 use?')).toMatchObject([
    {
      text: 'Model: unit-187; Port: 5187',
      quotes: [{ text: 'unit-187 | 5187' }, { text: 'Model | Port' }],
    },
  ]);
});

it('finds escaped Markdown as if clean, and quotes its source', async () => {
  const manual = await smallManual({
    'sizes.md':
      '# Sizes<a name="sizes"></a>\n\nA [volume](https://example.com/a/b) holds 32\\.5 GiB\\.',
  });
  expect(manual.claimsFor('32.5 GiB')).toMatchObject([
    {
      text: 'A volume holds 32.5 GiB.',
      quotes: [{ text: 'A [volume](https://example.com/a/b) holds 32\\.5 GiB\\.' }],
    },
  ]);
});

it('gives a later sentence of a definition with its term', async () => {
  const manual = await smallManual({
    'options.html': `<h1>Options</h1><dl>
      <dt>pool_size</dt><dd>Sets how many workers start. Each opens a socket. It cannot exceed 64.</dd>
      <dt>log_level</dt><dd>Sets what is written.</dd></dl>`,
  });
  const [first] = manual.answer('Can pool_size exceed 64?');
  expect(first).toMatch(/^pool_size\b[^]*It cannot exceed 64\.$/);
});

it('says a thing once though two pages say it', async () => {
  const manual = await smallManual({
    'old.md': '# Tokens\n\nAn access token expires after one hour of use.',
    'new.md': '# Tokens\n\nAn access token expires after one hour of use!',
  });
  expect(manual.answer('When does an access token expire?')).toHaveLength(1);
});

describe('a manual of three short pages', () => {
  const manual = smallManual({
    'leases.md': '# Leases\n\nA worker lease lasts 15 seconds.',
    'retries.md': '# Retries\n\nA failed job is retried five times.',
    'backups.md':
      '# Backups\n\nBackups are kept for 30 days.\n\n# Accounts\n\nAn owner can delete an account.',
  });

  it.each([
    ['How long does a worker lease last?', 'A worker lease lasts 15 seconds.'],
    ['How many times is a job retried?', 'A failed job is retried five times.'],
    ['How long do we keep backups?', 'Backups are kept for 30 days.'],
    ['How do I get rid of an account?', 'An owner can delete an account.'],
    ['wroker lease', 'A worker lease lasts 15 seconds.'],
  ])('answers %j', async (question, expected) => {
    expect((await manual).answer(question)).toEqual([expected]);
  });

  it.each([
    'What is the capital of France?',
    'What is the refund policy?',
    'How do I run a worker on Kubernetes?',
    '备份保留多久？',
  ])('has no answer to %j', async (question) => {
    expect((await manual).answer(question)).toEqual([]);
  });
});
