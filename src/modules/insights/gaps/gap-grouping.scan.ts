import { randomBytes } from 'node:crypto';
import { Database, type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { SECOND } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { yieldIfDue } from '../../../common/time-slice.js';
import { ModelFailure } from '../../models/index.js';
import type { AssignedModel } from '../../policy/index.js';
import { spaceOf } from '../../retrieval/index.js';
import { TASK_REQUESTS, type TaskRequest } from '../../tasks/index.js';
import { lockedInOrder } from '../questions/question-rows.js';
import { wholeQuestion } from '../questions/wording-key.js';
import { inheritDismissals, type NewlyGrouped } from './inherit-dismissals.js';
import { nearestGap } from './nearest-gap.js';
import { embeddingsIn, QuestionEmbedder, type StoredVectors } from './question-embedder.js';
import { type Wording, wordingOf } from './similarity.js';

const BATCH_SIZE = 100;
const BATCHES_PER_PASS = 10;
/** A new wording is compared with this many of its scope's most recently asked wordings. */
const MAX_COMPARED = 2000;

/** Dismissed questions are still compared, so that a repeat of one is dismissed too. */
const IN_GAP = sql`q.lacks_answer AND q.gap_status <> 'closed'`;

interface Row {
  projectId: string;
  scope: string;
  wordingKey: string;
  gapId: string | null;
  vectors: StoredVectors | null;
  request: TaskRequest;
}

type Embedded = Row & { vectors: StoredVectors };

/**
 * Clusters the questions that lack an answer into gaps. It groups by words until an embedder is
 * ready, and then groups again by vectors.
 */
@ScheduledScan()
export class GapGroupingScan implements Scan {
  readonly name = 'gap-grouping';
  readonly everyMs = 3 * SECOND;

  constructor(
    private readonly db: Database,
    private readonly embedder: QuestionEmbedder,
  ) {}

  async pass(): Promise<Finding[]> {
    const models = await this.embedder.models();
    await this.groupAll(models).catch((error: unknown) => {
      if (!(error instanceof ModelFailure)) throw error;
      return this.groupAll([]);
    });
    return [];
  }

  private async groupAll(models: AssignedModel[]): Promise<void> {
    await this.joinSameWordings(models);
    for (let batch = 0; batch < BATCHES_PER_PASS; batch++) {
      const due = await this.db.rows<Row>(wordings(isDue(models), BATCH_SIZE));
      if (due.length === 0) return;
      const texts = [...new Set(due.map(({ request }) => wholeQuestion(request)))];
      const vectors = await this.embedder.embed(models, texts);
      const byScope = new Map<string, Embedded[]>();
      for (const row of due.reverse()) {
        const key = `${row.projectId}/${row.scope}`;
        const own = vectors[texts.indexOf(wholeQuestion(row.request))] ?? {};
        byScope.set(key, [...(byScope.get(key) ?? []), { ...row, vectors: own }]);
      }
      for (const [key, rows] of byScope) {
        await this.db.transaction(async (tx) => {
          await tx.run(sql`SELECT pg_advisory_xact_lock(hashtextextended(${`gaps:${key}`}, 0))`);
          await this.assignGaps(tx, rows, models);
        });
      }
    }
  }

  /**
   * Gives repeats of an earlier wording its gap. Most questions are repeats, and need no model and
   * no comparison.
   */
  private async joinSameWordings(models: AssignedModel[]): Promise<void> {
    await this.db.transaction(async (tx) => {
      const joined = await tx.rows<NewlyGrouped>(sql`
        WITH twins AS MATERIALIZED (
          SELECT project_id, scope, wording_key, twin.* FROM (
            SELECT DISTINCT project_id, scope, wording_key FROM asked_questions q
            WHERE ${IN_GAP} AND grouped_with IS NULL) due,
          LATERAL (
            SELECT gap_id, grouped_with, vectors FROM asked_questions q
            WHERE (project_id, scope, wording_key) = (due.project_id, due.scope, due.wording_key)
              AND ${IN_GAP} AND grouped_with = ${modelSetKey(models)} LIMIT 1) twin)
        UPDATE asked_questions q
        SET (gap_id, grouped_with, vectors) = (t.gap_id, t.grouped_with, t.vectors) FROM twins t
        WHERE (q.project_id, q.scope, q.wording_key) = (t.project_id, t.scope, t.wording_key)
          AND ${lockedInOrder(sql`${IN_GAP} AND grouped_with IS NULL`)}
        RETURNING task_id, q.gap_id`);
      await inheritDismissals(tx, joined);
    });
  }

  /**
   * Puts each of `rows` in its nearest gap, or a new one. They must be of one scope, whose lock
   * `tx` holds.
   */
  private async assignGaps(
    tx: Transaction,
    rows: Embedded[],
    models: AssignedModel[],
  ): Promise<void> {
    const inScope = sql`(q.project_id, q.scope) = (${rows[0]?.projectId}, ${rows[0]?.scope})`;
    const grouped = await tx.rows<Row & { gapId: string }>(
      wordings(sql`${inScope} AND NOT ${isDue(models)}`, MAX_COMPARED),
    );
    const gaps = new Map<string, Wording[]>();
    const add = (gapId: string, wording: Wording) =>
      gaps.set(gapId, [...(gaps.get(gapId) ?? []), wording]);
    const wordingIn = ({ request, vectors }: Row) =>
      wordingOf(wholeQuestion(request), embeddingsIn(vectors, models));
    for (const row of grouped) {
      await yieldIfDue();
      add(row.gapId, wordingIn(row));
    }

    const placed = [];
    for (const row of rows) {
      await yieldIfDue();
      const wording = wordingIn(row);
      const sameWording = grouped.find(({ wordingKey }) => wordingKey === row.wordingKey);
      const formerId = row.gapId && !gaps.has(row.gapId) ? row.gapId : undefined;
      const gapId = sameWording?.gapId ?? nearestGap(wording, gaps) ?? formerId ?? newGapId();
      add(gapId, wording);
      placed.push({ key: row.wordingKey, gap: gapId, vectors: row.vectors });
    }
    const keys = placed.map(({ key }) => key);
    const changed = await tx.rows<NewlyGrouped & { isNew: boolean }>(sql`
      UPDATE asked_questions q
      SET gap_id = gap, vectors = given.vectors, grouped_with = ${modelSetKey(models)}
      FROM jsonb_to_recordset(${JSON.stringify(placed)}) AS given (key text, gap text, vectors jsonb),
        asked_questions former
      WHERE q.wording_key = given.key AND (former.task_id, former.scope) = (q.task_id, q.scope)
        AND ${lockedInOrder(sql`${inScope} AND wording_key = ANY(${keys}) AND ${IN_GAP} AND ${isDue(models)}`)}
      RETURNING q.task_id, q.gap_id, former.gap_id IS NULL AS is_new`);
    await inheritDismissals(
      tx,
      changed.filter(({ isNew }) => isNew),
    );
  }
}

function modelSetKey(models: AssignedModel[]): string {
  return models.map(spaceOf).join(' ');
}

/**
 * Selects the questions that these models have not grouped. With no models, those grouped by any
 * model are left alone. It uses two ranges, since an index cannot serve `<>`.
 */
function isDue(models: AssignedModel[]): Sql {
  const name = modelSetKey(models);
  return name
    ? sql`(grouped_with IS NULL OR grouped_with < ${name} OR grouped_with > ${name})`
    : sql`(grouped_with IS NULL)`;
}

/** Selects one row for each wording in a scope, the most recently asked first. */
function wordings(condition: Sql, limit: number): Sql {
  return sql`
    SELECT q.project_id, q.scope, wording_key, gap_id, vectors, request
    FROM (
      SELECT max(task_id) AS task_id, scope FROM asked_questions q WHERE ${IN_GAP} AND ${condition}
      GROUP BY project_id, scope, wording_key ORDER BY 1 DESC LIMIT ${limit}) latest
    JOIN asked_questions q USING (task_id, scope) JOIN ${TASK_REQUESTS} asked ON id = task_id
    ORDER BY task_id DESC`;
}

/**
 * The id is random, since a timestamp in it could reveal a question that the reader may not see.
 */
function newGapId(): string {
  return `gap-${randomBytes(16).toString('hex')}`;
}
