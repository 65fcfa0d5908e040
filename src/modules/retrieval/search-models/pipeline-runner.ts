import { Injectable } from '@nestjs/common';
import { StoredDocuments } from '../../corpus/index.js';
import { Embedder, PairScorer } from '../../models/index.js';
import { DenseSearch } from '../dense/dense-search.js';
import type { Evidence } from '../evidence.js';
import { type PipelineResult, runByWords, runPipeline } from '../pipeline/pipeline.js';
import type { DocumentLoader } from '../pipeline/search-models.js';
import type { Understanding } from '../understanding/understanding.js';
import { hasSearchModels, usesDefaultModels } from './model-choice.js';
import { type ModelReplies, recordedModels } from './model-replies.js';
import { ReleaseModels, type SearchContext } from './release-models.js';

interface PipelineRequest extends SearchContext {
  projectId: string;
  recorded?: ModelReplies;
}

type Found = { result: PipelineResult } & Pick<Evidence, 'degradations' | 'modelReplies'>;

/** Runs the pipeline with whichever of a release's models answer, or with their recorded replies. */
@Injectable()
export class PipelineRunner {
  constructor(
    private readonly dense: DenseSearch,
    private readonly embedder: Embedder,
    private readonly scorer: PairScorer,
    private readonly documents: StoredDocuments,
  ) {}

  async run(understanding: Understanding, request: PipelineRequest): Promise<Found> {
    const { projectId, index, recorded, release } = request;
    if (!hasSearchModels(release.models)) {
      const result = await index.read((words) => runByWords(understanding, words));
      return { result, degradations: [] };
    }
    const load: DocumentLoader = (hits) =>
      this.documents.getMany(
        projectId,
        hits.map(({ document }) => document),
      );
    if (recorded) {
      // A model that was down the first time has no say again, but nothing is down now.
      const models = recordedModels(recorded, usesDefaultModels(release.models));
      const result = await runPipeline(understanding, { index, load, models });
      return { result, degradations: [], modelReplies: recorded };
    }
    const { dense, embedder, scorer } = this;
    const models = new ReleaseModels({ dense, embedder, scorer }, request);
    const result = await runPipeline(understanding, { index, load, models });
    return { result, degradations: [...models.degradations], modelReplies: models.replies };
  }
}
