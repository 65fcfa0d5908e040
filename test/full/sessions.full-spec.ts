import { accepted, Deployment } from '../support/index.js';

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start({ role: 'api' });
});
afterAll(() => site.stop());

const linkFor = async (api) => accepted(await api.post('/v1/sign-in-links'));
const spend = ({ token }) => site.api.as().post('/v1/sessions', { token });
const sessionFor = async (api) => accepted(await spend(await linkFor(api)));
const callerOf = ({ token }) => site.api.as(token).get('/v1/caller');

describe('a sign-in link', () => {
  it('gives one session, with the rights of its maker, however many try it at once', async () => {
    const link = await linkFor(await site.keyFor({ subject: 'ana', groups: ['ops'] }));
    expect(link.url).toBe(`/console#sign-in=${link.token}`);

    const replies = await Promise.all(Array.from({ length: 8 }, () => spend(link)));

    expect(replies.map(({ status }) => status).sort()).toEqual([201, ...Array(7).fill(401)]);
    const session = replies.find(({ status }) => status === 201).body;
    expect((await callerOf(session)).body).toEqual({
      projectId: 'default',
      subject: 'ana',
      roles: ['asker'],
      groups: ['ops'],
    });
  });

  it('is not itself a credential, and a session is not a link', async () => {
    expect((await callerOf(await linkFor(site.api))).status).toBe(401);
    expect((await spend(await sessionFor(site.api))).status).toBe(401);
  });

  it('is printed by footnote console', async () => {
    const [page, token] = (await site.cli(['console'])).stdout.trim().split('#sign-in=');

    expect(page).toBe(`${site.url}/console`);
    expect((await spend({ token })).status).toBe(201);
  });
});

describe('a session', () => {
  it('ends when its key is revoked', async () => {
    const user = await site.keyFor();
    const session = await sessionFor(user);

    await site.api.delete(`/v1/api-keys/${user.keyId}`);

    expect((await callerOf(session)).status).toBe(401);
  });

  it('cannot prolong itself through a link of its own', async () => {
    const first = await sessionFor(site.api);
    await sessionFor(site.api.as(first.token));

    const sessions = await site.sql(
      `SELECT principal->>'expiresAt' AS ends FROM tickets ORDER BY expires_at DESC LIMIT 2`,
    );
    expect(sessions[1].ends).toBe(sessions[0].ends);
  });

  it('ends when the admin key is replaced', async () => {
    const { token } = await sessionFor(site.api);

    const env = { FOOTNOTE_ADMIN_KEY: 'another-admin-key-of-enough-length' };
    const { url } = await site.spawn({ role: 'api', env });

    expect((await site.api.at(url).as(token).get('/v1/caller')).status).toBe(401);
  });
});
