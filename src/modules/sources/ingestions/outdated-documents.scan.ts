import { Database, type Transaction, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { type FileKey, type ScopeKey, outdatedOriginals } from '../../corpus/index.js';
import { Outbox } from '../../outbox/index.js';
import { CHUNKER_VERSION, PARSER_VERSIONS } from '../../parsing/index.js';
import { RUN_INGESTION } from '../topics.js';
import { insertIngestion, systemCaller } from './ingestion-rows.js';
import { INGESTION_LIMITS } from './limits.js';
import { stageFiles } from './staged-files.js';

const READERS = `${PARSER_VERSIONS} ${CHUNKER_VERSION}`;

/** After an upgrade, reads again from their originals the documents that an older parser read. */
@ScheduledScan()
export class OutdatedDocumentsScan implements Scan {
  readonly name = 'outdated-documents';
  readonly everyMs = HOUR;

  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
  ) {}

  async pass(): Promise<Finding[]> {
    const scopes = new Map<string, [ScopeKey, FileKey[]]>();
    for (const { projectId, scope, documentId, sha256 } of await outdatedOriginals(this.db)) {
      const resource = `${projectId}/${scope}`;
      const entry = scopes.get(resource) ?? [{ projectId, scope }, []];
      if (entry[1].length < INGESTION_LIMITS.files) entry[1].push({ documentId, sha256 });
      scopes.set(resource, entry);
    }
    const findings: Finding[] = [];
    for (const [resource, [key, files]] of scopes) {
      if (!(await this.db.transaction((tx) => this.queue(tx, key, files)))) continue;
      const detail = `Queued ${files.length} documents to be read by a newer parser.`;
      findings.push({ resource, outcome: 'repaired', detail });
    }
    return findings;
  }

  /** At most once a day, since a file that the new parser refuses stays outdated. */
  private async queue(tx: Transaction, { projectId, scope }: ScopeKey, files: FileKey[]) {
    await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext(${`reparse ${projectId}/${scope}`}))`);
    const recent = await tx.maybe(sql`
      SELECT FROM ingestions WHERE (project_id, scope, trigger) = (${projectId}, ${scope}, 'reparse')
        AND settings->>'readers' = ${READERS} AND coalesce(finished_at > now() - interval '1 day', true)`);
    if (recent) return false;
    const ingestion = await insertIngestion(tx, {
      scope,
      trigger: 'reparse',
      caller: systemCaller(projectId, SYSTEM_ACTOR),
      settings: { readers: READERS },
      status: 'queued',
    });
    await stageFiles(
      tx,
      ingestion,
      files.map((file) => ({ ...file, isUtf8: false })),
    );
    await this.outbox.send(tx, RUN_INGESTION, { ingestionId: ingestion.ingestionId });
    return true;
  }
}
