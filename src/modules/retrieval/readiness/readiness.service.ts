import { Injectable } from '@nestjs/common';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { CorpusPins } from '../../corpus/index.js';
import { ModelSettings, ReleaseRepository, APPLY_SETTINGS_COMMAND } from '../../policy/index.js';
import { EmbeddingLoop } from '../dense/embedding-loop.js';
import { ModelReadiness } from './model-readiness.js';
import type { Readiness } from './readiness-rule.js';
import type { ReadinessQuery } from './readiness.views.js';

/** The active release's readiness for the live documents that a caller may read. */
@Injectable()
export class ReadinessService {
  constructor(
    private readonly pins: CorpusPins,
    private readonly releases: ReleaseRepository,
    private readonly settings: ModelSettings,
    private readonly readiness: ModelReadiness,
    private readonly loop: EmbeddingLoop,
  ) {}

  async read(reader: Principal, { scope }: ReadinessQuery): Promise<Readiness> {
    const scopes = scope ? [scope] : await this.pins.readableScopes(reader).catch(noScopes);
    const corpora = await this.pins.pin(reader, scopes);
    const { models } = await this.releases.active();
    const found = await this.readiness.of(models, corpora, reader);
    // A process that only serves the API may have a disk of its own, where no worker fetches.
    if (found.models.some(({ status }) => status === 'waiting' || status === 'failed')) {
      await this.loop.fetchModels([models]);
    }
    return found.status === 'unused' && this.settings.runsBuiltIn
      ? {
          ...found,
          summary: `${found.summary} To add the built-in ones, run: ${APPLY_SETTINGS_COMMAND}`,
        }
      : found;
  }
}

function noScopes(error: unknown): string[] {
  if (error instanceof Problem && error.code === 'UNSUPPORTED_CORPUS_SCOPE') return [];
  throw error;
}
