import { evidenceOf } from '../../../test/support/evidence.js';
import { ALWAYS_CONTRADICTS, ALWAYS_ENTAILS } from '../../../test/support/judges.js';
import { checkStatement } from './check-statement.js';
import { type Judge, RULES_ONLY } from './judge.js';

async function verdictOn(source: string, statement: string, judge: Judge = RULES_ONLY) {
  return (await checkStatement(statement, await evidenceOf({ 'page.md': source }), judge)).verdict;
}

const SETTING = `## max_connections

Determines the maximum number of concurrent connections. The default is typically 100 connections, but might be less if your kernel will not support it.`;
const TABLE = `| Name | Default | Timeout (seconds) |
| --- | --- | --- |
| read_pool | 10 | 60 |
| write_pool | 4 | 120 |`;
const LINKS = '| Link | Speed (Mbps) |\n| --- | --- |\n| uplink | 1000 |';
const FLAGS = 'Use the `-v` flag to print details. Use the `-V` flag to print the version.';

describe('with no model, the claim check', () => {
  it.each([
    ['The buffer holds 1,024 entries.', 'The buffer holds 1024 entries.'],
    ['It runs on every host but the relay.', 'It runs on every host except the relay.'],
    ['The buffer holds 1,024 entries.', 'The buffer holds １０２４ entries.'],
    ['Requests time out after 60 seconds.', 'Requests time out after 1 minute.'],
    ['Requests time out after 60 seconds.', 'The request timeout is one minute.'],
    ['Sessions expire after 90s.', 'A session expires after 1 minute 30 seconds.'],
    ['Uploads may be at most 1 GiB.', 'The maximum upload size is 1024 MiB.'],
    [
      'A project may have at most 20 API keys.',
      'The maximum number of API keys per project is twenty.',
    ],
    [
      'Failed tasks are retried five times before they are given up.',
      'A failed task is retried 5 times.',
    ],
    ['By default, the server listens on port 8080.', 'The server listens on port 8080 by default.'],
    ['By default, the server listens on port 8080.', 'The default port is 8080.'],
    ['# Relay\n\nThe service listens on port 8080.', 'Relay listens on port 8080.'],
    ['Compression is disabled by default.', "Compression isn't enabled by default."],
    ['Compression is enabled by default.', 'Compression is on by default.'],
    [
      'A probe waits 5 seconds, and a scan takes twice as long as a probe.',
      'A probe waits 5 seconds.',
    ],
    ['The scheduler starts the workers.', 'The workers are started by the scheduler.'],
    ['Backups are kept for 30 days.', 'The backup retention period is 30 days.'],
    ['The broker listens on ports 80 and 443.', 'The broker listens on port 443.'],
    [
      'The lease limits how long a run may stall. It defaults to 15 seconds.',
      'The lease defaults to 15000 ms.',
    ],
    ['Logs rotate daily. Old logs are compressed.', 'Logs rotate daily. Old logs are compressed.'],
    [SETTING, 'The default value of max_connections is 100.'],
    [TABLE, 'The default of write_pool is 4.'],
    [TABLE, 'The timeout of write_pool is 2 minutes.'],
    ['The default buffer is four megabytes (4MB).', 'The default buffer is 4096 kB.'],
    ['The flag is accepted, but has no value.', 'The flag is accepted, but has no value.'],
    ['Pass an optional timeout to the client.', 'Pass a timeout to the client.'],
    [
      'The quiet option hides warnings.',
      'The documentation states that the quiet setting hides warnings.',
    ],
    [
      'Never log secrets in the output of nightly jobs:\n\n- Tokens are masked.',
      'Tokens are masked.',
    ],
    ['The gateway encrypts backups nightly.', 'Backups are encrypted.'],
    ['You can edit a dataset from the console or the shell.', 'A dataset can be edited.'],
    ['Snapshots are encrypted at rest with a key from the vault.', 'Snapshots are encrypted.'],
    ['These platforms are supported:\n\n- Windows Server', 'Windows Server is supported.'],
    ['The log is flushed every 60 minutes.', 'The log is flushed every hour.'],
    ['Each key may send 50 requests every minute.', 'Each key may send 50 requests per minute.'],
    ['Valid offsets range from 1 to 14.', 'Valid offsets are between 1 and 14.'],
    ['The maximum size of a file is 25 MB.', 'Files cannot be larger than 25 MB.'],
    ['Backups run at 02:00 UTC.', 'Backups run at 2:00 UTC.'],
    ['Backups run at 02:00:00 UTC.', 'Backups run at 2 a.m. UTC.'],
    ['Backups run at 14:30 UTC.', 'Backups run at 2:30pm UTC.'],
    ['The link runs at 100 Mb/s.', 'The link runs at 100 Mbps.'],
    ['The link runs at 1Gbit/s.', 'The link runs at 1000 megabits per second.'],
    ['The link runs at 100 MBps.', 'The link runs at 800 Mb/s.'],
    ['The link runs at 64 kb/s.', 'The link runs at 64 Kbps.'],
    [LINKS, 'The uplink speed is 1 Gb/s.'],
    ['The buffer holds 64 KB.', 'The buffer holds 64 Kb.'],
    ['The buffer holds 64 MB.', 'The buffer holds 64mb.'],
    ['The ring has 2³² slots.', 'The ring has 2^32 slots.'],
    ['The ring has 2¹⁰ slots.', 'The ring has 1,024 slots.'],
    ['The error rate is 10⁻⁵.', 'The error rate is 0.00001.'],
    ['A rack needs 2 m² of floor.', 'A rack needs 2 m2 of floor.'],
    ['A rebuild takes 1½ hours.', 'A rebuild takes 90 minutes.'],
    [FLAGS, 'Use the -V flag to print the version.'],
    ['备份文件默认保留 30 天。', '备份文件的默认保留期限是 30 天。'],
    ['缓存目录挂载为 tmpfs。', '缓存目录被挂载为 tmpfs。'],
    ['请求的超时时间为６０秒。', '请求的超时时间是一分钟。'],
    ['每个项目最多可以创建二十个密钥。', '每个项目至多能创建 20 个密钥。'],
    ['默认情况下，压缩功能是关闭的。', '压缩功能默认未启用。'],
  ])('supports, given "%s": %s', async (source, statement) => {
    expect(await verdictOn(source, statement)).toBe('supported');
  });

  it.each([
    ['The default port is 5432.', 'The default port is 6379.'],
    ['Requests time out after 60 seconds.', 'Requests time out after 60 minutes.'],
    ['Requests time out after 60 seconds.', 'The request timeout is 2 minutes.'],
    ['Each key may send 50 requests per second.', 'Each key may send 50 requests per minute.'],
    ['The agent requires Node 20.19.1 or later.', 'The agent requires Node 18.2.0 or later.'],
    ['The plugin needs version 9.1.', 'The plugin needs version 9.10.'],
    [
      'The agent reads its settings from /etc/agent.conf.',
      'The agent reads its settings from /opt/agent.yml.',
    ],
    ['The default log format is JSON.', 'The default log format is XML.'],
    ['Snapshots are encrypted at rest.', 'Snapshots are not encrypted at rest.'],
    ['The gateway does not support HTTP/2.', 'The gateway supports HTTP/2.'],
    ['Compression is disabled by default.', 'Compression is enabled by default.'],
    ['The region cannot be changed after creation.', 'The region can be changed after creation.'],
    [
      'The minimum delay is 5 seconds and the maximum delay is 60 seconds.',
      'The minimum delay is 60 seconds.',
    ],
    [
      'Failed tasks are retried five times before they are given up.',
      'Failed tasks are retried three times.',
    ],
    [SETTING, 'max_connections defaults to 200.'],
    [TABLE, 'The default of write_pool is 10.'],
    [
      '| Item | Upper limit |\n| --- | --- |\n| field size | 1 GB |',
      'The maximum field size is 2 GB.',
    ],
    ['Backups run at 02:00 UTC.', 'Backups run at 2:00 PM UTC.'],
    ['The link runs at 100 Mb/s.', 'The link runs at 100 MB/s.'],
    ['The link runs at 100 MBps.', 'The link runs at 100 Mbps.'],
    [LINKS, 'The uplink speed is 100 Mbps.'],
    ['The ring has 2³² slots.', 'The ring has 232 slots.'],
    ['The ring has 2^64 slots.', 'The ring has 2^63 slots.'],
    ['请求的超时时间为 60 秒。', '请求的超时时间为两分钟。'],
    ['主节点的端口是 1，次节点的端口是 5。', '次节点的端口是 1。'],
    ['# Acme Relay\n\nAcme Relay does not support tags.', 'Relay supports tags.'],
    ['The log is flushed every 5 minutes.', 'The log is flushed every hour.'],
    ['The fields are separate from the body and cannot be edited.', 'The fields can be edited.'],
    ['Set the memory limit to 32 MB.', 'Set the memory limit to 64 MB.'],
    [
      '# Copying backup files to an archive\n\nBackup files can be copied to an archive. An archive has no owner.',
      'Backup files cannot be copied to an archive.',
    ],
    ['缓存的密钥不过期。', '缓存的密钥会过期。'],
    ['网关支持断点续传。', '网关不支持断点续传。'],
  ])('contradicts, given "%s": %s', async (source, statement) => {
    expect(await verdictOn(source, statement)).toBe('contradicted');
  });

  it.each([
    ['The read timeout is 30 seconds.', 'The write timeout is 60 seconds.'],
    ['The read timeout is 30 seconds.', 'The write timeout is 30 seconds.'],
    ['The read timeout is 30 seconds.', 'The timeout is 60 seconds.'],
    ['The default of read_pool is 10.', 'The default of write_pool is 10.'],
    ['The default of read_pool is 10.', 'The default of write_pool is 4.'],
    ['ERR-1042 means that the disk is full.', 'ERR-9999 means that the disk is full.'],
    ['On Windows, the default port is 8081.', 'The default port is 8080.'],
    ['If fsync is off, commits are lost in a crash.', 'Commits are lost in a crash.'],
    ['The agent does not run on Windows.', 'The agent does not run.'],
    ['The region cannot be changed after creation.', 'The region can be changed.'],
    ['A batch holds up to 100 items.', 'A batch holds 50 items.'],
    ['The index takes about 1,000 MB.', 'The index takes 1,100 MB.'],
    ['The timeout is 1 minute.', 'The timeout is 60.'],
    ['The driver needs version 15.2.', 'The driver needs version 15.'],
    ['Logs are kept for 1 month.', 'Logs are kept for 30 days.'],
    ['For example, set the pool size to 5.', 'The pool size is 10.'],
    ['```\npool_size = 5\n```', 'pool_size is 10.'],
    [
      'The primary sends heartbeats to the replica.',
      'The replica sends heartbeats to the primary.',
    ],
    ['The scheduler starts the workers.', 'The scheduler is started by the workers.'],
    [
      'Files are copied from the cache to the archive.',
      'Files are copied to the cache from the archive.',
    ],
    [
      'Readers take shared locks, and writers take exclusive locks.',
      'Readers take exclusive locks.',
    ],
    ['The gateway supports TLS_1_2.', 'The gateway supports TLS_1_3.'],
    [
      'The broker listens on port 80. The broker listens on port 443.',
      'The broker listens on port 8080.',
    ],
    ['The page size is 50.', 'The page number is 3.'],
    ['The default is 100.', 'The default is 5.'],
    ['The broker might drop messages.', 'The broker drops messages.'],
    ['The migration may lock the table.', 'The migration locks the table.'],
    ['The default port changed from 8080 to 8443.', 'The default port is 8080.'],
    ['超时时间从30秒调整为60秒。', '超时时间为30秒。'],
    ['| Feature | Free | Pro |\n|-|-|-|\n| SSO | no | yes |', 'Free has SSO.'],
    [
      '| Setting | Staging | Production |\n|-|-|-|\n| Autoscaling | off | on |',
      'Autoscaling is on in staging.',
    ],
    [
      'Before version 3.0, passwords were stored in plain text.',
      'Passwords are stored in plain text.',
    ],
    ['旧版本中，密码以明文存储。', '密码以明文存储。'],
    ['经主管批准后，外包人员可以访问生产环境。', '外包人员可以访问生产环境。'],
    [
      'A release needs approval from QA or security.',
      'A release needs approval from QA and security.',
    ],
    ['Enterprise customers get phone support.', 'Customers get phone support.'],
    [
      '# Backups\n\n## Staging\n\nBackups are kept for 7 days.\n\n## Production\n\nBackups are kept for 35 days.',
      'Backups are kept for 7 days.',
    ],
    ['The cache was limited to 5 GB in older releases.', 'The cache is limited to 10 GB.'],
    [
      'Deleted files are recoverable only by an administrator.',
      'Deleted files are not recoverable.',
    ],
    [
      'Never do the following:\n\n- Share the admin key with users.',
      'Share the admin key with users.',
    ],
    ['Is the cache shared between workers?', 'The cache is shared between workers.'],
    ['It is a myth that vacuum locks the table.', 'Vacuum locks the table.'],
    [SETTING, 'Set max_connections to 400.'],
    [SETTING, 'Our max_connections is 400.'],
    ['The timeout is 30 seconds for reads.', 'The timeout is 60 seconds.'],
    ['Allow 10 writes for items of 1 KB.', 'Allow 10 KB writes for items.'],
    ['# Restoring\n\nThe table has the status Creating.', 'The table has the status Restoring.'],
    ['Digests are md5 or sha256. The default is sha256.', 'The default for digests is md5.'],
    [
      '# Help\n\n## Read queues and write queues\n\n### Read queue depth\n\nThe maximum depth is 64.',
      'The maximum depth of a write queue is 64.',
    ],
    ['Guests cannot run or modify a job.', 'Guests can modify a job.'],
    ['Controls whether logs are compressed.', 'Logs are compressed.'],
    ['# Relay\n\nUse it with services that support tags.', 'Relay supports tags.'],
    ['It returns 50 functions per call.', 'It returns 50 versions per call.'],
    ['You can delete a manual, shared, or public snapshot.', 'Snapshots are public.'],
    ['In order to disable backups, stop the database first.', 'Backups are disabled.'],
    ['# Encrypted disks\n\nApply the option group to a disk.', 'Option groups are encrypted.'],
    ['# Editing fields\n\n```\nmetadata: {\n```', 'Metadata fields can be edited.'],
    ["You can't do the following:\n\n- Rename a system table.", "You can't rename a system table."],
    ['# Unsupported platforms\n\n- Windows Server', 'Windows Server is supported.'],
    ['# Unsupported platforms\n\n- Windows Server', 'Windows Server is not supported.'],
    ['Set the memory limit to 32 MB.', 'Our memory limit is 512 MB.'],
    ['The cache is local and the index cannot be edited.', 'The cache cannot be edited.'],
    ['The maximum name length is 64.', 'The maximum name count is 32.'],
    ['The buffer holds 64 MB.', 'The buffer holds 64 Mb.'],
    ['The link runs at 100 Mb/s.', 'The link runs at 100 mb/s.'],
    ['Backups run at 02:00.', 'Backups run at 2.'],
    [FLAGS, 'Use the -v flag to print the version.'],
    ['Remote login is slow.', 'Remote login is allowed.'],
    ['读取的超时时间为 30 秒。', '写入的超时时间为 60 秒。'],
    ['The command exits with a status other than zero.', 'The command exits with status zero.'],
    ['The agent works on every platform but Windows.', 'The agent works on Windows.'],
    ['The agent works on anything but Windows.', 'The agent works on Windows.'],
    ['The agent works on platforms apart from Windows.', 'The agent works on Windows.'],
    ['The agent fails to start on Windows.', 'The agent starts on Windows.'],
    ['The relay refuses to forward mail.', 'The relay forwards mail.'],
    ['代理支持 Windows 以外的平台。', '代理支持 Windows。'],
  ])('is in doubt, given "%s": %s', async (source, statement) => {
    expect(await verdictOn(source, statement)).toBe('not_enough_evidence');
  });

  it.each(['The port is 80. '.repeat(5), '缓存'.repeat(500)])(
    'declines a statement that is too long (%#)',
    async (text) => {
      expect(
        await checkStatement(text, await evidenceOf({ 'page.md': text }), RULES_ONLY),
      ).toMatchObject({
        verdict: 'not_enough_evidence',
        reason: 'The statement is too long to judge. Check one sentence at a time.',
      });
    },
  );

  it('cites the sentence that decides', async () => {
    const evidence = await evidenceOf({
      'page.md': 'Start it first. The port is 5432. Then connect.',
    });
    const { place } = await checkStatement('The port is 80.', evidence, RULES_ONLY);
    expect(place.document.text.slice(place.span.start, place.span.end)).toBe('The port is 5432.');
  });
});

it.each([
  ['Backups run at 2:30 pm.', 'Backups run at 2:30.'],
  ['Backups run at 11:00.', 'Backups run at 11 pm.'],
  ['The hit rate is 57%.', 'The hit rate is 0.57.'],
])('does not take "%s" to contradict "%s", which may mean the same', async (source, statement) => {
  expect(await verdictOn(source, statement)).toBe('not_enough_evidence');
});

describe('with a model, the claim check', () => {
  const KEPT = 'Snapshots are kept in the archive.';
  const REWORDED = 'Snapshots live on in cold storage.';
  const DENIED = 'Snapshots get thrown out of the archive straight off.';

  it('leaves a rewording to it, and without one supports only a near copy', async () => {
    expect(await verdictOn(KEPT, REWORDED, ALWAYS_ENTAILS)).toBe('supported');
    expect(await verdictOn(KEPT, DENIED, ALWAYS_CONTRADICTS)).toBe('contradicted');
    expect(await verdictOn(KEPT, REWORDED)).toBe('not_enough_evidence');
    expect(await verdictOn(KEPT, 'Snapshots are stored in the archive.')).toBe('supported');
  });

  it('gives no verdict from a sentence that the scorer finds beside the point', async () => {
    const relevance = () => Promise.resolve(-1);

    expect(await verdictOn(KEPT, REWORDED, { ...ALWAYS_ENTAILS, relevance })).toBe(
      'not_enough_evidence',
    );
    expect(await verdictOn(KEPT, DENIED, { ...ALWAYS_CONTRADICTS, relevance })).toBe(
      'not_enough_evidence',
    );
  });

  it('gives no verdict that the neighbouring sentences overturn', async () => {
    const entailment = (statement: string, text: string) =>
      (text.includes('Not so') ? ALWAYS_CONTRADICTS : ALWAYS_ENTAILS).entailment(statement, text);
    const judge = { ...ALWAYS_ENTAILS, entailment };

    expect(await verdictOn(`${KEPT} Not so now.`, REWORDED, judge)).not.toBe('supported');
  });

  it('drops a contradiction when another sentence agrees with the statement', async () => {
    const entailment = (statement: string, text: string) =>
      (text.includes('early') ? ALWAYS_ENTAILS : ALWAYS_CONTRADICTS).entailment(statement, text);
    const relevance = (_: string, text: string) => Promise.resolve(text.includes(KEPT) ? 9 : 5);
    const page = `${KEPT}\n\nSnapshots leave the archive early.`;

    expect(await verdictOn(page, DENIED, { hasModel: true, entailment, relevance })).toBe(
      'not_enough_evidence',
    );
  });

  it.each([
    ['Reads are cached.', 'Writes never touch the fast layer.'],
    ['The agent runs on Linux.', 'The agent misbehaves badly on Windows.'],
    ['Sessions need a secret key.', "Rails sessions don't need a secret key."],
    ['The read timeout is 30 seconds.', 'The write timeout is 60 seconds.'],
    ['The read timeout is 30 seconds.', 'The timeout is 60 seconds.'],
    ['On Windows, the default port is 8081.', 'The default port happens to be 8080.'],
    ['A batch holds up to 100 items.', 'A batch fits 50 items.'],
    ['The table pg_roles lists all roles.', 'The table pg_users lists all users.'],
    ['Logs rotate at a size, for example 100 MB.', 'Logs roll over at 5 MB.'],
    ['The service requires Python 3.10 or later.', 'The service works with Python 3.12.'],
    ['The server listens on port 443 for HTTPS.', 'The server listens on port 9100 for metrics.'],
    ['The cache was disabled by default until version 2.0.', 'The cache is enabled by default.'],
    ['The default port is 8081.', '默认端口是 8080。'],
  ])('lets "%s" contradict no other subject or case: %s', async (page, statement) => {
    expect(await verdictOn(page, statement, ALWAYS_CONTRADICTS)).toBe('not_enough_evidence');
  });

  it.each([
    ['The command exits with a status other than zero.', 'The command ends with status zero.'],
    ['The agent works on every platform but Windows.', 'The agent functions on Windows.'],
    ['The agent fails to start on Windows.', 'The agent starts fine on Windows.'],
    ['The broker might drop messages.', 'The broker drops messages.'],
    ['The agent compresses logs.', 'The agent compresses logs, whichever disk they are on.'],
    ['Tasks are acknowledged after they run.', 'Dramatiq acknowledges tasks after they run.'],
  ])('lets "%s" support no more than it says: %s', async (page, statement) => {
    expect(await verdictOn(page, statement, ALWAYS_ENTAILS)).toBe('not_enough_evidence');
  });

  it("takes a figure for wrong if the sentence's own would make the statement right", async () => {
    const page = 'Snapshots are kept for 30 days.';
    const statement = 'Snapshots are kept safe for 90 days.';
    const unsure = () => Promise.resolve({ entailment: 0, contradiction: 0.5 });
    const entailment = (claim: string, text: string) =>
      claim.includes('30 days') ? ALWAYS_ENTAILS.entailment(claim, text) : unsure();

    expect(await verdictOn(page, statement, { ...ALWAYS_CONTRADICTS, entailment })).toBe(
      'contradicted',
    );
    expect(await verdictOn(page, statement, { ...ALWAYS_CONTRADICTS, entailment: unsure })).toBe(
      'not_enough_evidence',
    );
  });
});
