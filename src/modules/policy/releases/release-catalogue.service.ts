import { Injectable } from '@nestjs/common';
import type { Page, PageQuery } from '../../../common/api/index.js';
import { Database } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import type { Principal } from '../../auth/index.js';
import type { CreateReleaseInput } from '../api/release.inputs.js';
import type { ReleaseStatus, ReleaseView } from '../api/release.views.js';
import { checkBundle } from '../bundle/check-bundle.js';
import { ReleaseEntity } from '../entities/release.entity.js';
import { ModelConfigBuilder } from './model-config-builder.js';
import { ReleaseWriter } from './release-writer.js';
import { type ReleasePointers, ReleaseRepository } from './release.repository.js';

/** Creates, reads and lists releases for the REST and GraphQL APIs. */
@Injectable()
export class ReleaseCatalogue {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly writer: ReleaseWriter,
    private readonly modelConfig: ModelConfigBuilder,
  ) {}

  /** Whatever the input leaves out is taken from the active release. */
  async create(caller: Principal, input: CreateReleaseInput): Promise<ReleaseView> {
    const active = await this.releases.active();
    const changes = input.models ?? {};
    const content = {
      bundle: checkBundle(input.bundle ?? active.bundle),
      models: input.fromSettings
        ? await this.modelConfig.fromSettings(active.models, changes)
        : await this.modelConfig.withChanges(active.models, changes),
    };
    const releaseId = await this.db.transaction((tx) =>
      this.writer.create(tx, caller.subject, content),
    );
    return this.get(releaseId);
  }

  /** `active` stands for the id of the active release. */
  async get(releaseId: string): Promise<ReleaseView> {
    const pointers = await this.releases.pointers();
    const { releaseId: id } = await this.releases.load(
      releaseId === 'active' ? pointers.activeReleaseId : releaseId,
    );
    return this.view(await this.db.orm.findOneByOrFail(ReleaseEntity, { id }), pointers);
  }

  async list(query: PageQuery): Promise<Page<ReleaseView>> {
    const pointers = await this.releases.pointers();
    const page = await newestFirst(this.db, ReleaseEntity, 'id', query, {});
    return { ...page, items: await Promise.all(page.items.map((row) => this.view(row, pointers))) };
  }

  private async view(
    { id, ...row }: ReleaseEntity,
    pointers: ReleasePointers,
  ): Promise<ReleaseView> {
    const status = statusOf(id, row.withdrawnAt, pointers);
    const canaryPercent = status === 'canary' ? pointers.canaryPercent : null;
    return { ...row, ...(await this.releases.load(id)), status, canaryPercent };
  }
}

function statusOf(id: string, withdrawnAt: Date | null, pointers: ReleasePointers): ReleaseStatus {
  if (withdrawnAt) return 'withdrawn';
  if (id === pointers.activeReleaseId) return 'active';
  return id === pointers.canaryReleaseId ? 'canary' : 'inactive';
}
