import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { extensionPoint } from '../../common/extension-point.js';
import { Problem } from '../../common/problem.js';
import type { SealingKey } from '../../common/sealing.js';
import type { SourceCredentials, SourceDefinition } from './connectors/connector.js';
import type { Source } from './source-rows.js';

export interface SourceKeyHolder {
  /** Undefined while the key is unavailable. */
  key(): Promise<SealingKey | undefined>;
}

/** Provides the key that seals the secrets of sources. That key is never in Postgres. */
export const SourceKey = extensionPoint<SourceKeyHolder>();

const PUSH_SECRET_BYTES = 32;

/**
 * Encrypts and decrypts credentials and push secrets. A sealed value opens only for its own source.
 */
@Injectable()
export class SourceSecrets {
  constructor(private readonly discovery: DiscoveryService) {}

  async sealCredentials(sourceId: string, credentials: SourceCredentials): Promise<Buffer | null> {
    if (Object.keys(credentials).length === 0) return null;
    const content = Buffer.from(JSON.stringify(credentials));
    return (await this.key()).seal(`${sourceId}/credentials`, content);
  }

  async definitionOf(source: Source): Promise<SourceDefinition> {
    const { sourceId, kind, url, options, sealedCredentials } = source;
    if (!sealedCredentials) return { kind, url, options, credentials: {} };
    const content = (await this.key()).unseal(`${sourceId}/credentials`, sealedCredentials);
    if (!content) {
      throw new Problem(
        422,
        'CREDENTIALS_UNREADABLE',
        "The source's credentials were sealed under a vault that has been replaced. Edit the source, and give them again.",
      );
    }
    return { kind, url, options, credentials: JSON.parse(content.toString()) as SourceCredentials };
  }

  async issuePushSecret(sourceId: string): Promise<{ secret: string; sealed: Buffer }> {
    // GitLab takes a signing token only in this form, and GitHub takes any.
    const secret = `whsec_${randomBytes(PUSH_SECRET_BYTES).toString('base64')}`;
    return { secret, sealed: (await this.key()).seal(`${sourceId}/push`, Buffer.from(secret)) };
  }

  async pushSecretOf({ sourceId, sealedPushSecret }: Source): Promise<string | undefined> {
    if (!sealedPushSecret) return undefined;
    return (await this.key()).unseal(`${sourceId}/push`, sealedPushSecret)?.toString();
  }

  private async key(): Promise<SealingKey> {
    const key = await SourceKey.find(this.discovery)[0]?.key();
    if (key) return key;
    const detail =
      'The vault holds the key for secrets. `footnote vault status` says why it cannot be used.';
    throw new Problem(503, 'VAULT_UNAVAILABLE', detail);
  }
}
