import { Injectable } from '@nestjs/common';
import { type ModelConfiguration, ReleaseRepository } from '../../policy/index.js';

@Injectable()
export class WantedModels {
  constructor(private readonly releases: ReleaseRepository) {}

  /** The models of the serving releases, and of the candidate, which needs vectors to be evaluated. */
  async list(): Promise<ModelConfiguration[]> {
    const candidate = await this.releases.candidate();
    const serving = await this.releases.serving();
    return (candidate ? [...serving, candidate] : serving).map(({ models }) => models);
  }
}
