import { Injectable } from '@nestjs/common';
import { Database, type Transaction, sql } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import { AuditLog, RevocationLog } from '../audit/index.js';
import { type Principal, assertScope } from '../auth/index.js';
import { CorpusPublisher, type ScopeKey, SourceFolders } from '../corpus/index.js';
import type { IngestionView } from './api/ingestion.views.js';
import type { CreateSourceInput, SyncSourceInput, UpdateSourceInput } from './api/source.inputs.js';
import type { RemovedSourceView, SavedSourceView } from './api/source.views.js';
import type { SourceDefinition } from './connectors/connector.js';
import { IngestionCatalog } from './ingestions/ingestion-catalog.js';
import { isSameSource } from './same-source.js';
import { DEFAULT_SCHEDULE, waitMs } from './schedule.js';
import { SourceCatalog, sourceNotFound } from './source-catalog.js';
import { SourceDefinitions } from './source-definitions.js';
import { sourceNameFor } from './source-name.js';
import { type Source, folderOf, lockSource, sourcesWhere, timeAfter } from './source-rows.js';
import { SourceSecrets } from './source-secrets.js';
import { SyncQueue } from './sync/sync-queue.js';

const MAX_PER_SCOPE = 100;

/** Adds, edits, syncs and removes sources. */
@Injectable()
export class SourcesService {
  constructor(
    private readonly db: Database,
    private readonly catalog: SourceCatalog,
    private readonly definitions: SourceDefinitions,
    private readonly secrets: SourceSecrets,
    private readonly folders: SourceFolders,
    private readonly publisher: CorpusPublisher,
    private readonly queue: SyncQueue,
    private readonly ingestions: IngestionCatalog,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  async create(caller: Principal, input: CreateSourceInput): Promise<SavedSourceView> {
    const { scope, acl, takeOver } = input;
    assertScope(caller, scope);
    const { projectId } = caller;
    const sourceId = newId('source');
    const definition = await this.definitions.define(input);
    const { kind, url, options, credentials } = definition;
    const sealed = await this.secrets.sealCredentials(sourceId, credentials);
    const push = kind === 'git' ? await this.secrets.issuePushSecret(sourceId) : null;
    const schedule = input.schedule ?? DEFAULT_SCHEDULE;
    return this.db.transaction(async (tx) => {
      const locked = await this.folders.lock(tx, { projectId, scope });
      const others = await sourcesOf(tx, locked);
      assertNotDuplicate(definition, others);
      assertBelowLimit(others);
      const name = sourceNameFor(
        definition,
        others.map((other) => other.name),
      );
      await tx.run(sql`
        INSERT INTO sources (id, project_id, scope, name, kind, url, options, labels,
          credential_names, sealed_credentials, sealed_push_secret, schedule, next_sync_at)
        VALUES (${sourceId}, ${projectId}, ${scope}, ${name}, ${kind}, ${url}, ${options},
          ${input.labels ?? {}}, ${Object.keys(credentials)}, ${sealed}, ${push?.sealed ?? null},
          ${schedule}, ${timeAfter(sql`now()`, waitMs(schedule))})`);
      await this.folders.setList(tx, caller, locked, { name: folderOf(sourceId), acl });
      const source = await this.catalog.get(caller, sourceId, tx);
      await this.recordAudit(tx, caller, 'source.created', source);
      await this.queue.add(tx, source, 'manual', { by: caller, takeOver });
      return {
        ...(await this.catalog.view(caller, sourceId, tx)),
        pushSecret: push?.secret ?? null,
      };
    });
  }

  /** A sync that is under way with the old settings is cancelled, and a new one is queued. */
  async update(
    caller: Principal,
    sourceId: string,
    input: UpdateSourceInput,
  ): Promise<SavedSourceView> {
    const known = await this.catalog.get(caller, sourceId);
    const fields = Object.entries(input).flatMap(([name, value]) => (value == null ? [] : name));
    const edits = (...names: (keyof UpdateSourceInput)[]) =>
      names.some((field) => fields.includes(field));
    if (input.rotatePushSecret && known.kind !== 'git') {
      throw Problem.invalid('Only a git source has a push secret.');
    }
    const definition = edits('url', 'options', 'credentials')
      ? await this.definitions.redefine(known, input)
      : undefined;
    const sealed =
      definition && (await this.secrets.sealCredentials(sourceId, definition.credentials));
    const push = input.rotatePushSecret ? await this.secrets.issuePushSecret(sourceId) : null;
    return this.db.transaction(async (tx) => {
      const { locked, source } = await this.lock(tx, known);
      if (fields.some((name) => name !== 'paused')) await this.assertMayManage(tx, caller, source);
      const paused = input.paused ?? source.paused;
      const schedule = input.schedule ?? source.schedule;
      const due = timeAfter(
        sql`coalesce(last_success_at, created_at)`,
        paused ? null : waitMs(schedule),
      );
      if (definition && !isSameSource(definition, source))
        assertNotDuplicate(definition, await sourcesOf(tx, locked));
      if (definition) await updateDefinition(tx, source, definition, sealed ?? null);
      await tx.run(sql`
        UPDATE sources SET labels = ${input.labels ?? source.labels}, schedule = ${schedule},
          paused = ${paused}, sealed_push_secret = ${push?.sealed ?? source.sealedPushSecret},
          next_sync_at = CASE WHEN ${edits('schedule', 'paused')} THEN ${due} ELSE next_sync_at END
        WHERE id = ${sourceId}`);
      const { acl } = input;
      if (acl) await this.folders.setList(tx, caller, locked, { name: folderOf(sourceId), acl });
      const isOutdated = definition !== undefined || edits('labels');
      if (isOutdated || input.paused) await this.queue.cancel(tx, sourceId);
      if (isOutdated && !paused)
        await this.queue.add(tx, await this.catalog.get(caller, sourceId, tx), 'manual');
      await this.recordAudit(tx, caller, 'source.updated', source, { fields });
      if (definition || push || input.paused)
        await this.recordRevocation(tx, caller, source, { removed: false });
      return {
        ...(await this.catalog.view(caller, sourceId, tx)),
        pushSecret: push?.secret ?? null,
      };
    });
  }

  /** Queues a sync, even of a paused source. Asking again before it starts gives the same sync. */
  sync(caller: Principal, sourceId: string, input: SyncSourceInput): Promise<IngestionView> {
    return this.db.transaction(async (tx) => {
      await this.catalog.get(caller, sourceId, tx);
      const source = await lockSource(tx, sourceId);
      if (!source) throw sourceNotFound();
      const { confirmRetirement, takeOver, renamed, deleted } = input;
      const hasDecisions = confirmRetirement || takeOver || renamed?.length || deleted?.length;
      if (hasDecisions) await this.assertMayManage(tx, caller, source);
      const ingestionId = await this.queue.add(
        tx,
        source,
        'manual',
        hasDecisions ? { by: caller, ...input } : undefined,
      );
      if (hasDecisions)
        await this.recordAudit(tx, caller, 'source.sync_decided', source, { ingestionId });
      return this.ingestions.view(caller, ingestionId, tx);
    });
  }

  async delete(
    caller: Principal,
    sourceId: string,
    keepDocuments: boolean,
  ): Promise<RemovedSourceView> {
    const known = await this.catalog.get(caller, sourceId);
    return this.db.transaction(async (tx) => {
      const { locked, source } = await this.lock(tx, known);
      await this.assertMayManage(tx, caller, source);
      await this.queue.cancel(tx, sourceId);
      const view = await this.catalog.view(caller, sourceId, tx);
      const folder = folderOf(sourceId);
      const retire = keepDocuments ? [] : await this.folders.members(tx, locked, folder);
      // Its last sync may have retired them all, in a version that the gate has not let through.
      const mayBeLive =
        source.lastSuccessAt !== null && locked.newestVersion !== locked.liveVersion;
      const corpusVersion =
        retire.length > 0 || (mayBeLive && !keepDocuments)
          ? await this.publisher.publishIn(tx, caller, source.scope, { put: [], retire })
          : null;
      await this.folders.remove(tx, locked, folder);
      await tx.run(sql`DELETE FROM sources WHERE id = ${sourceId}`);
      await this.recordAudit(tx, caller, 'source.deleted', source, { retired: retire.length });
      await this.recordRevocation(tx, caller, source, { removed: true });
      return { ...view, nextSyncAt: null, corpusVersion };
    });
  }

  private async lock(tx: Transaction, known: Source) {
    const locked = await this.folders.lock(tx, known);
    const source = await lockSource(tx, known.sourceId);
    if (!source) throw sourceNotFound();
    return { locked, source };
  }

  /**
   * A sync can change all of a source's documents, so the caller must be allowed to read them all.
   */
  private async assertMayManage(tx: Transaction, caller: Principal, { scope, sourceId }: Source) {
    if (await this.folders.isOpenTo(tx, caller, scope, folderOf(sourceId))) return;
    throw Problem.forbidden(
      'This source has documents under an access list. Use the key of an admin, or of a curator who may read them all.',
    );
  }

  /** The URL is left out, since its query may be a secret of the site's. */
  private recordAudit(tx: Transaction, by: Principal, action: string, source: Source, more = {}) {
    const { projectId, sourceId: resource, scope, name, kind } = source;
    const details = { scope, name, kind, ...more };
    return this.audit.record(tx, { projectId, actor: by.subject, action, resource, details });
  }

  private recordRevocation(
    tx: Transaction,
    by: Principal,
    source: Source,
    details: { removed: boolean },
  ) {
    const { projectId, sourceId: resource } = source;
    return this.revocations.record(tx, {
      kind: 'source',
      projectId,
      resource,
      details,
      actor: by.subject,
    });
  }
}

function sourcesOf(tx: Transaction, { projectId, scope }: ScopeKey): Promise<Source[]> {
  return sourcesWhere(tx, sql`(project_id, scope) = (${projectId}, ${scope})`);
}

function assertNotDuplicate(definition: SourceDefinition, others: Source[]): void {
  const same = others.find((other) => isSameSource(other, definition));
  if (same) {
    const detail = `The scope has this source already, as ${same.name}. Sync or edit that one.`;
    throw Problem.conflict('SOURCE_EXISTS', detail);
  }
}

function assertBelowLimit(others: Source[]): void {
  if (others.length >= MAX_PER_SCOPE) {
    const detail = `A scope may have ${MAX_PER_SCOPE} sources. Remove one first.`;
    throw Problem.conflict('TOO_MANY_SOURCES', detail);
  }
}

/**
 * Stores a new definition, and drops the sync state and fingerprints that no longer apply to it.
 */
async function updateDefinition(
  tx: Transaction,
  source: Source,
  definition: SourceDefinition,
  sealed: Buffer | null,
) {
  const { url, options, credentials } = definition;
  await tx.run(sql`
    UPDATE sources SET url = ${url}, options = ${options},
      credential_names = ${Object.keys(credentials)}, sealed_credentials = ${sealed},
      state = CASE WHEN url = ${url} THEN state END,
      fingerprints = CASE WHEN (url, options) = (${url}, ${options}::jsonb) THEN fingerprints ELSE '[]' END
    WHERE id = ${source.sourceId}`);
}
