import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { type PinnedCorpus, searchableDocuments } from '../../corpus/index.js';
import { BuiltInModels } from '../../models/index.js';
import {
  type AssignedModel,
  builtInNeeded,
  embeddersOf,
  type EmbeddingModel,
  isBuiltIn,
  type Language,
  type ModelConfiguration,
} from '../../policy/index.js';
import { ClusterBacklog } from '../cluster/feeding/cluster-backlog.js';
import { coveredBy, MEMBER_LANGUAGE } from '../dense/document-languages.js';
import { vectorCount } from '../dense/embedding-backlog.js';
import { spaceOf } from '../dense/embedding-space.js';
import { type ModelProgress, type Readiness, readinessOf, UNUSED } from './readiness-rule.js';

const NO_FIGURES = {
  receivedBytes: null,
  totalBytes: null,
  embeddedChunks: null,
  totalChunks: null,
  problem: null,
};

/** How far some documents are from being answered with all of a release's models. */
@Injectable()
export class ModelReadiness {
  constructor(
    private readonly db: Database,
    private readonly builtIn: BuiltInModels,
    private readonly cluster: ClusterBacklog,
  ) {}

  /** With a `reader`, only what that caller may read is counted. */
  async of(
    models: ModelConfiguration,
    corpora: PinnedCorpus[],
    reader?: Principal,
  ): Promise<Readiness> {
    const members = searchableDocuments(corpora, reader);
    const readiness = await this.ofModels(models, members);
    if (readiness.status === 'preparing') return readiness;
    const lag = await this.cluster.lag(members, embeddersOf(models).map(spaceOf));
    const left = lag ? lag.words || lag.vectors : 0;
    if (left === 0) return readiness;
    const summary = `Writing to the search cluster: ${left} chunks are left.`;
    return { ...readiness, status: 'preparing', summary };
  }

  private async ofModels(models: ModelConfiguration, members: Sql): Promise<Readiness> {
    if (!models.embedding && models.builtIn.length === 0) return UNUSED;
    const found = models.builtIn.length > 0 ? await this.languagesOf(members) : [];
    // Whatever its language turns out to be, a document needs the models for any language.
    const languages = found.map((language) => language ?? 'other');
    const needed = [models.embedding ?? [], builtInNeeded(models, languages)].flat();
    const progress = await Promise.all(needed.map((model) => this.progressOf(model, members)));
    const isUnread = this.builtIn.enabled && found.includes(null);
    const readiness = readinessOf(progress);
    return isUnread && readiness.status === 'ready'
      ? { ...readiness, status: 'preparing', summary: 'Finding the languages of the documents.' }
      : readiness;
  }

  private async languagesOf(members: Sql): Promise<(Language | null)[]> {
    const rows = await this.db.rows<{ language: Language | null }>(sql`
      SELECT DISTINCT ${MEMBER_LANGUAGE} AS language FROM ${members} m ORDER BY language`);
    return rows.map(({ language }) => language);
  }

  private async progressOf(model: EmbeddingModel, members: Sql): Promise<ModelProgress> {
    const weights: ModelProgress = isBuiltIn(model)
      ? this.weightsOf(model)
      : { ...NO_FIGURES, model: model.model, role: 'embedder', status: 'ready' };
    if (weights.role !== 'embedder') return weights;
    const { problem, ...chunks } = await this.vectorsOf(model, members);
    if (weights.status !== 'ready' || chunks.embeddedChunks >= chunks.totalChunks) {
      return { ...weights, ...chunks };
    }
    return { ...weights, ...chunks, problem, status: problem ? 'failed' : 'embedding' };
  }

  private weightsOf(pin: AssignedModel): ModelProgress {
    const { state, receivedBytes, totalBytes, problem } = this.builtIn.status(pin);
    // Each new try with no hub would otherwise look like a download that has begun.
    const isRetrying = state === 'downloading' && problem !== null && receivedBytes === 0;
    const status = isRetrying ? 'failed' : state === 'missing' ? 'waiting' : state;
    const { model, role } = pin;
    return { ...NO_FIGURES, model, role, status, receivedBytes, totalBytes, problem };
  }

  /** A version that the backlog has finished needs no counting. */
  private vectorsOf(model: EmbeddingModel, members: Sql) {
    const space = spaceOf(model);
    return this.db.one<{ embeddedChunks: number; totalChunks: number; problem: string | null }>(sql`
      SELECT coalesce(sum(embedded), 0)::int AS embedded_chunks,
        coalesce(sum(chunks), 0)::int AS total_chunks,
        max(problem) FILTER (WHERE embedded < chunks) AS problem
      FROM (
        SELECT m.chunks, e.problem,
          CASE WHEN e.reached LIKE '% ' || m.version THEN m.chunks ELSE ${vectorCount(space)} END AS embedded
        FROM (SELECT * FROM ${members} m WHERE ${coveredBy(model)}) m
        LEFT JOIN embedded_scopes e ON (e.project_id, e.scope, e.space) = (m.project_id, m.scope, ${space})
        OFFSET 0
      ) counted`);
  }
}
