import { readSettings } from '../../../common/settings/setting.js';
import { SignOnSettings } from './sign-on.settings.js';
import { principalFromClaims } from './token-claims.js';

const read = (claims, environment = {}) =>
  principalFromClaims(
    { sub: 'u1', exp: 100, ...claims },
    readSettings(SignOnSettings, environment),
  );

describe("a token's claims", () => {
  it('name a user of the default project, apart from any key', () => {
    expect(read({ sub: 'admin', roles: ['curator', 'asker'], groups: ['ops'] })).toEqual({
      projectId: 'default',
      subject: 'oidc:admin',
      roles: ['asker', 'curator'],
      groups: ['ops'],
      credentialId: expect.stringMatching(/^token-[\da-f]{32}$/),
      expiresAt: 100_000,
    });
  });

  it('make an operator only where the role map says so', () => {
    const claims = { roles: ['operator', 'monitor', 'sre'] };
    expect(read(claims).roles).toEqual([]);
    expect(read(claims, { FOOTNOTE_OIDC_ROLE_MAP: '*=asker, sre=operator' }).roles).toEqual([
      'asker',
      'operator',
    ]);
  });

  it.each([
    ['realm_access.roles', { realm_access: { roles: ['reviewer'] } }],
    ['https://example.com/roles', { 'https://example.com/roles': ['reviewer'] }],
    ['scope', { scope: 'openid reviewer' }],
  ])('give roles under %s', (name, claims) => {
    expect(read(claims, { FOOTNOTE_OIDC_ROLES_CLAIM: name }).roles).toEqual(['reviewer']);
  });

  it('give no role for one word of a longer name', () => {
    const byGroup = {
      FOOTNOTE_OIDC_ROLES_CLAIM: 'groups',
      FOOTNOTE_OIDC_ROLE_MAP: 'sre=admin,former sre=asker',
    };
    expect(read({ groups: 'former sre' }, byGroup).roles).toEqual(['asker']);
    expect(read({ roles: 'not admin' }).roles).toEqual([]);
  });

  it.each([{ _claim_names: { groups: 'src1' } }, { hasgroups: true }])(
    'are refused if %j stands in for the groups',
    (overage) => {
      expect(() => read(overage)).toThrow('left the claim groups out');
      expect(read(overage, { FOOTNOTE_OIDC_GROUPS_CLAIM: 'teams' }).groups).toEqual([]);
    },
  );

  it('keep a lone group whole, and drop groups that cannot be stored', () => {
    expect(read({ groups: 'Site Reliability' }).groups).toEqual(['Site Reliability']);
    expect(read({ groups: ['a', 'a', 7, null, '', 'b\0', '\ud800'] }).groups).toEqual(['a']);
  });

  it.each([undefined, '', 7, ['a', 'b'], 'a\0'])('are refused with the project %j', (tenant) => {
    expect(() => read({ tenant }, { FOOTNOTE_OIDC_PROJECT_CLAIM: 'tenant' })).toThrow(
      'The token needs a claim tenant',
    );
  });

  it('are refused if they bind the token to a key that we do not check', () => {
    expect(() => read({ cnf: { jkt: 'x' } })).toThrow('bound to a client key');
  });
});

describe('the sign-on settings', () => {
  it.each([
    [{ FOOTNOTE_OIDC_ISSUER: 'https://id.example.com' }, 'FOOTNOTE_OIDC_AUDIENCE must be set'],
    [{ FOOTNOTE_OIDC_ROLE_MAP: 'staff=root' }, 'FOOTNOTE_OIDC_ROLE_MAP must list VALUE=ROLE'],
  ])('refuse %j', (environment, fault) => {
    expect(() => readSettings(SignOnSettings, environment)).toThrow(fault);
  });
});
