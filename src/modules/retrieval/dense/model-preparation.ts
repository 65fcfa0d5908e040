import { Injectable } from '@nestjs/common';
import { BuiltInModels } from '../../models/index.js';
import type { ModelConfiguration } from '../../policy/index.js';
import { DocumentLanguages } from './document-languages.js';
import { EmbeddingBacklog, type EmbeddingJob, type JobOutcome } from './embedding-backlog.js';
import { EmbeddingLeases } from './embedding-leases.js';
import { ModelFetcher } from './model-fetcher.js';

/** Finds the languages of the documents, and fetches the built-in models that those need. */
@Injectable()
export class ModelPreparation {
  constructor(
    private readonly builtIn: BuiltInModels,
    private readonly fetcher: ModelFetcher,
    private readonly backlog: EmbeddingBacklog,
    private readonly leases: EmbeddingLeases,
    private readonly languages: DocumentLanguages,
  ) {}

  isNeededFor(releases: ModelConfiguration[]): boolean {
    return this.builtIn.enabled && releases.some(({ builtIn }) => builtIn.length > 0);
  }

  /** Detection is quick, so one worker does a whole scope. */
  detectLanguages(job: EmbeddingJob): Promise<JobOutcome> {
    return this.leases.hold(job, [job.scope], async (held) => {
      if (held.size === 0) return { complete: false };
      await this.languages.detect(job.projectId, await this.backlog.withoutLanguage(job));
      return { complete: true };
    });
  }

  /** Starts the downloads without waiting for them. `onReady` is called for each model. */
  async fetchModels(releases: ModelConfiguration[], onReady: () => void): Promise<void> {
    this.fetcher.fetch(releases, await this.languages.inUse(), onReady);
  }
}
