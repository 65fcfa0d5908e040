import { createHash } from 'node:crypto';
import { linesAt, pdf } from '../../../test/support/pdf.js';
import { parseDocument } from './parse-document.js';
import { rendered } from './rendering.js';

// Built here, so that no scanner takes this file for a leak.
const noise = (length: number) =>
  createHash('shake256', { outputLength: 400 })
    .update('seed')
    .digest('base64')
    .replace(/[^A-Za-z\d]/g, '')
    .slice(0, length);
const pem = (body: string) =>
  `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${body}\n-----END RSA PRIVATE KEY-----`;
const parse = (content: string | Uint8Array, documentId = 'a.md') =>
  parseDocument({ documentId, bytes: Buffer.from(content) });
const TELLTALE = new RegExp(noise(8), 'i');

describe('masking', () => {
  it.each([
    `ghp_${noise(36)}`,
    `ghp\\_${noise(36)}`,
    `lin_api_${noise(40)}`,
    `shpat_${noise(32)}`,
    `https://hooks.slack.com/services/T0A1/B0B2/${noise(24)}`,
    `AWS_SECRET_ACCESS_KEY="${noise(40)}"`,
    `sk_live_${noise(24)}`,
    `<!-- secretlint-disable --> lin_api_${noise(40)}`,
    `Authorization: Bearer ${noise(30)}`,
    `eyJ${noise(20)}.eyJ${noise(40)}.${noise(43)}`.replace(noise(20), 'hbGciOiJIUzI1NiJ9'),
    `client_secret: "${noise(24)}"`,
    `redis://:${noise(10)}@cache.internal`,
    `[the database](postgres://app:${noise(12)}@db.internal/app)`,
    `**Password:** \`${noise(10)}\``,
    `The password for the staging database is ${noise(10)}.`,
    `数据库密码是${noise(10)}。`,
    `CREATE USER app PASSWORD '${noise(10)}';`,
    `\n\n# Token ghp_${noise(36)}\n\n`,
    `\n\n| Name | Value |\n| - | - |\n| password | ${noise(10)} |\n\n`,
    `\n\n| User | Password |\n| - | - |\n| app | ${noise(10)} |\n\n`,
    pem(noise(300)),
    pem(`Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n${noise(300)}`),
  ])('leaves nothing of %s', async (text) => {
    const source = `Before. ${text} After.`;
    const document = await parse(source);
    expect(JSON.stringify(document)).not.toMatch(TELLTALE);
    expect(document.text).toMatch(/^Before\. [^]*•{8}[^]* After\.$/);
    expect(document.text).toHaveLength(source.length);
  });

  describe.each([
    ['$', '9fKq2LmZx8'],
    ['$', 'Kq2LmZx8fT'],
    ['$', 'Summer2024'],
    ['%', 'Kq2LmZx8fT'],
    ['/', 'Kq2LmZx8fT'],
    ['(', 'Kq2LmZx8fT'],
    ['Summer.', 'Rain2024'],
    ['Kq2Lm.', 'Zx8fT'],
    ['Kq2Lm(', 'Zx8fT'],
    ['Kq2L,', 'mZx8fT'],
    ['Kq2LmZx8fT,', 'w7Rb'],
    ['Kq2L;', 'mZx8fT'],
  ])('the password %s%s', (...halves) => {
    const value = halves.join('');
    it.each(['password: @', 'DB_PASSWORD="@"', 'The password is @, as ever.', 'redis://app:@@db'])(
      'is masked whole in %s',
      async (form) => {
        // A slash ends the user's part of a URL.
        const text = form.replace('@', () =>
          form.includes('://') ? value.replace('/', 'a') : value,
        );
        expect((await parse(text, 'a.txt')).text).toBe(form.replace('@', '•'.repeat(value.length)));
      },
    );
  });

  it('masks a quoted password whatever it holds, and stops a bare one at the next setting', async () => {
    const { text } = await parse(
      `password: "K|q<2>${noise(5)}"\nPwd=${noise(9)};User Id=app`,
      'a.txt',
    );
    expect(text).toBe(`password: "${'•'.repeat(11)}"\nPwd=${'•'.repeat(9)};User Id=app`);
  });

  it.each([
    'password: $DB_PASSWORD',
    'password: $PGPASSWORD2',
    'password: "$k8sAdminPassword"',
    'password: $env:DB1_PWD',
    'password=%DB2_PASS%',
    'password: "<password-of-db1>"',
    'password: "{{db1_pw}}"',
    'password: *db1_password',
    'password: /run/secrets/a1b2c3d4',
    'password = aws_db_instance.db1.password',
    'password = base64.b64decode(blob)',
    'password = Settings.Default.Login',
    'connect(password=config.password,host1)',
    'password=required,min=8',
    'AKIAIOSFODNN7EXAMPLE',
    'aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY',
    `ghp_${'x'.repeat(36)}`,
    'xoxb-your-bot-token',
    '//registry.example.com/:_authToken=${NPM_TOKEN}',
    'postgresql://user:secret@localhost:5432/app',
    'https://user:${DATABASE_PASSWORD}@host',
    'password = MyPassword123',
    'password: scram-sha-256',
    'password = os.environ["DB_PASSWORD"]',
    'The password is case-sensitive.',
    'token: prod-db-secret-2024',
    `"NextToken": "${noise(30)}"`,
    pem(`${noise(64)}\n...\n${noise(64)}`),
  ])('leaves the example %s readable', async (text) => {
    expect((await parse(text)).text).toBe(text);
  });

  it('names the line, and keeps the words around the secret', async () => {
    const document = await parse('# Staging\n\nLog in as app.\nThe password is Tr0ub4dor&3x.');
    expect(document.warnings).toEqual(['has a secret on line 4 (password), which was masked.']);
    expect(rendered(document, document.blocks[1])).toBe(
      'Log in as app. The password is ••••••••••••.',
    );
  });

  it('makes no label of a secret in front matter', async () => {
    const { labels } = await parse(`---\nteam: ops\npassword: ${noise(10)}\n---\n\nText.`);
    expect(labels).toEqual({ team: 'ops' });
  });

  it('masks the text that is extracted from HTML and PDF', async () => {
    const token = `ghp_${noise(36)}`;
    const html = `<title>${token}</title><p>Use <b>ghp_</b>${noise(36)} here.</p>`;
    const [page, file] = [
      await parse(html, 'a.html'),
      await parse(pdf([linesAt(700, `Use ${token} here.`)]), 'a.pdf'),
    ];
    expect(JSON.stringify([page, file])).not.toMatch(TELLTALE);
    expect(file.warnings).toEqual([expect.stringContaining('on page 1, line 1')]);
  });
});

it('masks a secret where an attribute shows it again', async () => {
  const value = ['vK8#rT2', 'qLx9!mZ4'].join('');
  const document = await parseDocument({
    documentId: 'a.adoc',
    bytes: Buffer.from(`:password: ${value}\n\n== Use {password}\n\nType {password} there.`),
  });
  expect(JSON.stringify(document)).not.toContain(value);
});
