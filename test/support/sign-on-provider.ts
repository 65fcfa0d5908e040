import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SignJWT } from 'jose';
import type { Adapter, JWK } from 'oidc-provider';

const AUDIENCE = 'https://footnote.test';

export interface TokenRequest {
  audience?: string;
  lifetimeSeconds?: number;
  /** Any further claim, such as `roles` or `groups`. */
  [claim: string]: unknown;
}

/** A real `oidc-provider` on loopback, which issues JWT access tokens for client credentials. */
export class SignOnProvider {
  /** With this client, an OAuth client can fetch a token by itself. It gets the role `asker`. */
  readonly client = { clientId: 'portal', clientSecret: randomUUID() };
  /** While true, every request gets 503. */
  down = false;
  jwksFetches = 0;
  /** The first key signs the tokens. */
  private keys = [newKey()];
  private handle!: RequestListener;
  private readonly server = createServer((request, response) => {
    if (request.url === '/jwks') this.jwksFetches += 1;
    if (this.down) response.writeHead(503).end();
    else this.handle(request, response);
  });

  static async start(): Promise<SignOnProvider> {
    const provider = new SignOnProvider();
    await once(provider.server.listen(0, '127.0.0.1'), 'listening');
    await provider.configure();
    return provider;
  }

  get issuer(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The settings that make a deployment trust it. */
  get env(): Record<string, string> {
    return { FOOTNOTE_OIDC_ISSUER: this.issuer, FOOTNOTE_OIDC_AUDIENCE: AUDIENCE };
  }

  /**
   * Fetches an access token, whose `sub` is the client's id. Give users a `user` claim, and set the
   * subject claim to that.
   */
  async token({ audience = AUDIENCE, ...tokenRequest }: TokenRequest = {}): Promise<string> {
    const { clientId, clientSecret } = this.client;
    const response = await fetch(`${this.issuer}/token`, {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}`,
        'test-token-request': encodeURIComponent(JSON.stringify(tokenRequest)),
      },
      body: new URLSearchParams({ grant_type: 'client_credentials', resource: audience }),
    });
    if (!response.ok) throw new Error(`The provider refused: ${await response.text()}`);
    return ((await response.json()) as { access_token: string }).access_token;
  }

  /** A token that the provider would never issue, signed with its key. */
  forge(claims: object): Promise<string> {
    const [key = newKey()] = this.keys;
    return new SignJWT({ iss: this.issuer, aud: AUDIENCE, ...claims })
      .setProtectedHeader({ alg: 'ES256', kid: key.kid })
      .setExpirationTime('10m')
      .sign(key);
  }

  /** Signs with a new key from now on. */
  async rotateKeys({ keepOld }: { keepOld: boolean }): Promise<void> {
    this.keys = [newKey(), ...(keepOld ? this.keys : [])];
    await this.configure();
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async configure(): Promise<void> {
    const { default: Provider } = await import('oidc-provider');
    const tokenRequestOf = (context: { get(header: string): string }): TokenRequest =>
      JSON.parse(decodeURIComponent(context.get('test-token-request')) || '{}');
    const provider = new Provider(this.issuer, {
      // It has nothing to store, and its default store warns.
      adapter: () => ({}) as Adapter,
      jwks: { keys: this.keys },
      cookies: { keys: [randomUUID()] },
      clients: [
        {
          client_id: this.client.clientId,
          client_secret: this.client.clientSecret,
          grant_types: ['client_credentials'],
          response_types: [],
          id_token_signed_response_alg: 'ES256',
        },
      ],
      features: {
        devInteractions: { enabled: false },
        clientCredentials: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_context, audience) => ({
            audience,
            scope: '',
            accessTokenFormat: 'jwt',
            jwt: { sign: { alg: 'ES256', kid: this.keys[0]?.kid } },
          }),
        },
      },
      ttl: { ClientCredentials: (context) => tokenRequestOf(context).lifetimeSeconds ?? 600 },
      extraTokenClaims: (context) => {
        const { lifetimeSeconds, ...claims } = tokenRequestOf(context);
        return { roles: ['asker'], ...claims };
      },
    });
    const callback = provider.callback();
    this.handle = (request, response) => void callback(request, response);
  }
}

function newKey(): JWK {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return { ...privateKey.export({ format: 'jwk' }), kid: randomUUID() };
}
