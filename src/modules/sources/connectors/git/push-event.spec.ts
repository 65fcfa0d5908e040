import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { affectsSource, isSigned } from './push-event.js';

const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const push = { ref: 'refs/heads/main', repository: { default_branch: 'main' } };
const body = Buffer.from(JSON.stringify(push));
const now = Date.UTC(2026, 0, 1);

describe('isSigned', () => {
  const standard = (at) => ({
    'webhook-id': 'a',
    'webhook-timestamp': String(at / 1000),
    'webhook-signature': new Webhook(secret).sign('a', new Date(at), body),
  });
  const hub = {
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };

  it.each([hub, standard(now), { 'x-gitlab-token': secret }])(
    'takes form %# with its secret only',
    (headers) => {
      expect(isSigned({ headers, body }, secret, now)).toBe(true);
      expect(isSigned({ headers, body }, 'another', now)).toBe(false);
    },
  );

  it('refuses another body, an old signature, and none', () => {
    expect(isSigned({ headers: hub, body: Buffer.from('{}') }, secret, now)).toBe(false);
    expect(isSigned({ headers: standard(now), body: Buffer.from('{}') }, secret, now)).toBe(false);
    expect(isSigned({ headers: standard(now - 301_000), body }, secret, now)).toBe(false);
    expect(isSigned({ headers: {}, body }, secret, now)).toBe(false);
  });
});

describe('affectsSource', () => {
  const github = { 'x-github-event': 'push' };
  const other = JSON.stringify({ ...push, ref: 'refs/heads/next' });

  it.each([
    [github, body, undefined, true],
    [github, other, undefined, false],
    [github, other, 'next', true],
    [github, `payload=${encodeURIComponent(other)}`, undefined, false],
    [{ 'x-github-event': 'ping' }, body, undefined, false],
    [{ 'x-gitlab-event': 'Tag Push Hook' }, '{"ref":"refs/tags/v1"}', 'v1', true],
    [
      { 'x-gitlab-event': 'Push Hook' },
      '{"ref":"refs/heads/a","project":{"default_branch":"b"}}',
      undefined,
      false,
    ],
    [{}, 'null', 'main', true],
  ])('decides whether delivery %# calls for a sync', (headers, text, branch, expected) => {
    expect(affectsSource({ headers, body: Buffer.from(text) }, { branch })).toBe(expected);
  });
});
