import { evidenceOf } from '../../../../test/support/evidence.js';
import { ALWAYS_CONTRADICTS, ALWAYS_ENTAILS } from '../../../../test/support/judges.js';
import { checkStatement, RULES_ONLY } from '../../grounding/index.js';
import { validateClaims } from './validate-claims.js';

const table = (header: string, ...rows: string[]) =>
  [header, header.replace(/[^|]+/g, '-'), ...rows].join('\n');

const POSTGRES = '| postgres | 5432 | 8 | 15 | alice | bob | yes | ❌ |';
const REDIS = '| redis | 6379 | 4 | 7 | carol | dave | no | yes |';
const SERVICES = table(
  '| Service | Port | Workers | Version | Owner | Reviewer | TLS | IPv6 |',
  POSTGRES,
  REDIS,
);
const [PRO, PLUS] = ['| Pro | 50 | 100 GB |', '| Pro Plus | 500 | 1 TB |'];
const PLANS = table('| Plan | Seats | Storage |', '| Free | 3 | 5 GB |', PRO, PLUS);
const PROXY = '| 代理 | 8080 | 8 |';
const CHINESE = table('| 服务 | 端口 | 进程数 |', '| 网关 | 8443 | 4 |', PROXY);
const SECTIONS = '# Agent\n\n## Windows\n\nThe port is 7002.\n\n## Linux\n\nThe port is 7001.';
const LIST = '- postgres: port 5432\n- redis: port 6379';
const POOL = 'The pool has 8 workers on port 5432.';

/** The model agrees with everything, so that only the exact rules can object. */
async function validate(text: string, page: string, quote = page, verdict?: 'contradicted') {
  const claims = [{ text: verdict ? quote : text, quotes: [{ text: quote }] }];
  const evidence = await evidenceOf({ 'page.md': page });
  return validateClaims(
    { kind: 'report', claims, verdict },
    evidence,
    text,
    verdict ? ALWAYS_CONTRADICTS : ALWAYS_ENTAILS,
  );
}

type Case = [claim: string, page: string, quote?: string];

const cases = (list: Case[]) => list.map(([claim, page, quote]) => ({ claim, page, quote }));

it.each(
  cases([
    ['The postgres service uses port 5432.', SERVICES, POSTGRES],
    ['postgres runs 8 workers on port 5432.', SERVICES, POSTGRES],
    ['The postgres version is 15.', SERVICES, POSTGRES],
    ['The owner of postgres is alice.', SERVICES, POSTGRES],
    ['Yes, postgres supports TLS on port 5432.', SERVICES, POSTGRES],
    ['The port is 6379.', SERVICES, REDIS],
    ['postgres uses port 5432 and redis uses port 6379.', SERVICES, `${POSTGRES}\n${REDIS}`],
    ['The Pro plan includes 50 seats with 100 GB storage.', PLANS, PRO],
    ['The Pro Plus plan has 500 seats.', PLANS, PLUS],
    ['代理的端口是 8080。', CHINESE, PROXY],
    ['redis uses port 6379.', LIST],
    ['The port is 7001 on Linux.', SECTIONS, 'The port is 7001.'],
    ['Connect to redis on port 6379.', 'redis listens on port 6379.'],
    ['Redis uses port 6379.', 'Redis is the cache. It uses port 6379.', 'It uses port 6379.'],
    ['Each project may have at most 20 keys.', 'You can create up to 20 keys.'],
    ['On port 5432 the pool runs 8 workers.', POOL],
    ['The port is 8443.', 'The port is 8443, not 8080.'],
    ['You should check port 80.', 'If it does not start:\n\n- Check port 80.', 'Check port 80.'],
    ['Avoid md5 for passwords.', 'Do not use:\n\n- md5 for passwords', 'md5 for passwords'],
    ['The loss is from 0.5 to 1%.', 'The loss is from 0.5% to 1%.'],
    ['重试最多等待 5 秒。', '重试等待 3~~5 秒，扫描等待 7~~9 秒。'],
    ['The plan costs 20 euros.', 'The plan costs €20.'],
  ]),
)('keeps "$claim"', async ({ claim, page, quote }) => {
  expect(await validate(claim, page, quote)).toMatchObject({
    claims: [{ text: claim }],
    limitations: [],
  });
});

describe.each<[string, Case[]]>([
  [
    'from another column',
    [
      ['The postgres service uses port 8.', SERVICES, POSTGRES],
      ['postgres runs 5432 workers on port 8.', SERVICES, POSTGRES],
      ['The postgres version is 8.', SERVICES, POSTGRES],
      ['The owner of postgres is bob.', SERVICES, POSTGRES],
      ['postgres supports IPv6.', SERVICES, POSTGRES],
      ['The Pro plan has 100 seats.', PLANS, PRO],
      ['代理的端口是 8。', CHINESE, PROXY],
    ],
  ],
  [
    'from another row',
    [
      ['The postgres port is 6379.', SERVICES, REDIS],
      ['Port 6379 belongs to postgres.', SERVICES, REDIS],
      ['The mysql port is 6379.', SERVICES, REDIS],
      ['The owner of postgres is carol.', SERVICES, POSTGRES],
      ['The postgres service uses port 6379.', SERVICES, `${POSTGRES}\n${REDIS}`],
      ['postgres uses port 6379 and redis uses port 5432.', SERVICES, `${POSTGRES}\n${REDIS}`],
      ['The Pro Plus plan has 50 seats.', PLANS, PRO],
      ['The Pro plan has 500 seats.', PLANS, PLUS],
      ['网关的端口是 8080。', CHINESE, PROXY],
    ],
  ],
  [
    'about another subject',
    [
      ['The postgres port is 6379.', 'redis listens on port 6379.'],
      ['The postgres port is 6379.', 'The port of redis is 6379.'],
      ['Port 6379 is used by postgres.', 'redis listens on port 6379.'],
      ['postgres uses port 6379.', LIST],
      ['Postgres uses port 6379.', 'Redis is the cache. It uses port 6379.', 'It uses port 6379.'],
      ['The agent uses port 7001 on Windows.', 'On Linux, the agent uses port 7001.'],
      ['The port is 7001 on Windows.', SECTIONS, 'The port is 7001.'],
      ['The cache write timeout is 30 seconds.', 'The cache read timeout is 30 seconds.'],
      ['网关监听 8080 端口。', '代理监听 8080 端口。'],
    ],
  ],
  [
    'with a figure that its sentence gives for something else',
    [
      ['The pool uses port 8.', POOL],
      ['The maximum delay is 5 s.', 'The maximum delay is 60 s with a minimum of 5 s.'],
      ['The limit was raised from 500 to 100.', 'The limit was raised from 100 to 500.'],
      [
        'Writes take 5 ms.',
        '# Writes\n\nReads take 5 ms and writes 20 ms.',
        'Reads take 5 ms and writes 20 ms.',
      ],
      ['The plan costs €20.', 'The plan costs £20.'],
    ],
  ],
  [
    'that its quote does not assert',
    [
      ['The port is 8080.', 'The port is 8443, not 8080.'],
      ['Use port 8080.', 'Use port 8443 instead of 8080.'],
      ['The error rate is 0.5.', 'The error rate is 0.5%.'],
      ['The job runs if value is not (none).', 'The job runs if value is (none).'],
      ['The mode must be 5.', 'The mode must be != 5.'],
      ['The limit is 100 rows.', 'The limit is ~~100~~ 200 rows.'],
      ['Use md5 for passwords.', 'Do not use:\n\n- md5 for passwords', 'md5 for passwords'],
      ['The cache is shared between workers.', 'Is the cache shared between workers?'],
    ],
  ],
])('a claim %s', (_, list) => {
  it.each(cases(list))('is narrowed, and not supported: $claim', async ({ claim, page, quote }) => {
    const { claims, limitations } = await validate(claim, page, quote);
    expect(claims.map(({ text }) => text)).not.toContain(claim);
    expect(limitations).toEqual([expect.stringContaining('narrowed')]);
    const { verdict } = await checkStatement(
      claim,
      await evidenceOf({ 'page.md': page }),
      RULES_ONLY,
    );
    expect(verdict).not.toBe('supported');
  });
});

it.each([
  [POSTGRES, 'contradicted'],
  [REDIS, 'not_enough_evidence'],
])('lets only its own row contradict a statement: %s', async (row, verdict) => {
  const statement = 'The postgres service listens on port 8.';
  expect(await validate(statement, SERVICES, row, 'contradicted')).toMatchObject({ verdict });
});
