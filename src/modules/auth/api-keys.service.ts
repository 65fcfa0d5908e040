import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Page, readPage } from '../../common/api/index.js';
import { Database, type Queryable, sql } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import { AuditLog, RevocationLog } from '../audit/index.js';
import type { ApiKeyQuery, CreateApiKeyInput } from './api/api-key.inputs.js';
import { ApiKey } from './entities/api-key.entity.js';
import { hasRole, INSTANCE_ROLES, type Principal, type Role } from './principal.js';
import { ProjectsService } from './projects.service.js';
import { secretToken } from './secret-token.js';

type KeyLimits = Pick<ApiKey, 'scopes' | 'expiresAt'>;

/** Creates, lists, revokes and looks up API keys. Only the hash of a key is stored. */
@Injectable()
export class ApiKeysService {
  constructor(
    private readonly db: Database,
    private readonly projects: ProjectsService,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  async create(caller: Principal, input: CreateApiKeyInput): Promise<ApiKey & { key: string }> {
    const projectId = await this.projectFor(caller, input.projectId);
    const { subject, roles } = input;
    const groups = input.groups ?? [];
    const scopes = input.scopes ?? null;
    if (includesInstanceRole(roles)) assertOperator(caller, 'grant the role operator or monitor');
    if (scopes && (includesInstanceRole(roles) || roles.includes('admin'))) {
      throw Problem.invalid(
        'Only the key of an asker, a curator or a reviewer can be limited to scopes.',
      );
    }
    const expiresAt = await this.expiryFor(caller, input.expiresAt);
    const [keyId, key] = [newId('key'), secretToken('fn')];
    return this.db.transaction(async (tx) => {
      await tx.orm.insert(ApiKey, {
        keyId,
        keySha256: sha256(key),
        projectId,
        subject,
        roles,
        groups,
        scopes,
        expiresAt,
      });
      const details = {
        subject,
        roles,
        groups,
        ...(scopes && { scopes }),
        ...(expiresAt && { expiresAt }),
      };
      await this.audit.record(tx, {
        projectId,
        actor: caller.subject,
        action: 'key.created',
        resource: keyId,
        details,
      });
      return { ...(await this.find(tx, caller, keyId)), key };
    });
  }

  async list(caller: Principal, query: ApiKeyQuery): Promise<Page<ApiKey>> {
    const projectId = await this.projectFor(caller, query.projectId);
    return readPage(
      query,
      ({ keyId }) => keyId,
      (take, after = '') =>
        this.db.orm.find(ApiKey, {
          where: { projectId, keyId: MoreThan(after) },
          order: { keyId: 'ASC' },
          take,
        }),
    );
  }

  revoke(caller: Principal, keyId: string): Promise<ApiKey> {
    return this.db.transaction(async (tx) => {
      const { projectId, roles } = await this.find(tx, caller, keyId);
      if (includesInstanceRole(roles))
        assertOperator(caller, 'revoke the key of an operator or a monitor');
      const revoked = await tx.run(sql`
        UPDATE api_keys SET revoked_at = now() WHERE id = ${keyId} AND revoked_at IS NULL`);
      if (revoked) {
        const entry = { projectId, actor: caller.subject, resource: keyId };
        await this.audit.record(tx, { ...entry, action: 'key.revoked' });
        await this.revocations.record(tx, { ...entry, kind: 'api-key' });
      }
      return this.find(tx, caller, keyId);
    });
  }

  async principalOf(key: string): Promise<Principal | undefined> {
    const found = await this.db.shared.maybe<Omit<Principal, keyof KeyLimits> & KeyLimits>(sql`
      SELECT project_id, subject, roles, groups, scopes, expires_at, id AS credential_id
      FROM api_keys
      WHERE key_sha256 = ${sha256(key)} AND revoked_at IS NULL AND (expires_at > now()) IS NOT FALSE`);
    return (
      found && {
        ...found,
        scopes: found.scopes ?? undefined,
        expiresAt: found.expiresAt?.getTime(),
      }
    );
  }

  /** Returns the ids of those keys that have been revoked or have expired. */
  async revokedAmong(keyIds: string[]): Promise<Set<string>> {
    const rows = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM api_keys WHERE id = ANY(${keyIds}) AND (revoked_at IS NOT NULL OR expires_at <= now())`);
    return new Set(rows.map(({ id }) => id));
  }

  /**
   * Caps the expiry at the creator's own, or an expiring key could replace itself with a permanent
   * one.
   */
  private async expiryFor(creator: Principal, requested?: Date | null): Promise<Date | null> {
    if (requested && requested <= new Date())
      throw Problem.invalid('expiresAt must be in the future.');
    const latest = (await this.db.orm.findOneBy(ApiKey, { keyId: creator.credentialId }))
      ?.expiresAt;
    return latest && (!requested || requested > latest) ? latest : (requested ?? null);
  }

  private async find(db: Queryable, caller: Principal, keyId: string): Promise<ApiKey> {
    const found = await db.orm.findOneBy(ApiKey, { keyId });
    if (found && (found.projectId === caller.projectId || hasRole(caller, 'operator')))
      return found;
    throw Problem.notFound('API_KEY_NOT_FOUND', 'No such key. GET /v1/api-keys lists them.');
  }

  private async projectFor(
    caller: Principal,
    requestedId: string | null | undefined,
  ): Promise<string> {
    if (!requestedId || requestedId === caller.projectId) return caller.projectId;
    assertOperator(caller, "manage another project's keys");
    await this.projects.assertExists(requestedId);
    return requestedId;
  }
}

function includesInstanceRole(roles: Role[]): boolean {
  return roles.some((role) => INSTANCE_ROLES.includes(role));
}

function assertOperator(caller: Principal, action: string): void {
  if (!hasRole(caller, 'operator')) throw Problem.forbidden(`Only an operator may ${action}.`);
}
