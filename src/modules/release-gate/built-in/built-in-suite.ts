import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import { CorpusPublisher, type PinnedCorpus, UploadsService } from '../../corpus/index.js';
import { BUILT_IN, readCases } from '../cases/read-cases.js';
import type { Suite } from '../entities/suite.entity.js';
import { systemAdminOf } from '../evaluations/principals.js';
import { SuiteStore } from '../suites/suite-store.js';
import { CASES } from './cases.js';
import { DOCUMENTS } from './documents.js';

export interface PinnedSuite {
  suite: Suite;
  corpus: PinnedCorpus;
}

/**
 * Installs the suite that ships with the service. Its documents are in a project that no API key
 * can reach, so real questions never search them.
 */
@Injectable()
export class BuiltInSuite {
  constructor(
    private readonly db: Database,
    private readonly uploads: UploadsService,
    private readonly publisher: CorpusPublisher,
    private readonly suites: SuiteStore,
  ) {}

  /** Stores this build's documents and cases. Neither gets a new version unless it has changed. */
  async install(): Promise<PinnedSuite> {
    const admin = systemAdminOf(INTERNAL_PROJECT);
    const files = DOCUMENTS.map(({ documentId, text }) => ({
      documentId,
      bytes: Buffer.from(text),
    }));
    const put = (await this.uploads.store(admin, BUILT_IN, files)).map((stored, index) => {
      if (stored.error) throw stored.error;
      return { ...stored, acl: DOCUMENTS[index]?.acl };
    });
    const version = await this.publisher.publish(admin, BUILT_IN, { put, retire: [] });
    const key = { projectId: INTERNAL_PROJECT, scope: BUILT_IN, name: BUILT_IN };
    const suite = await this.db.transaction((tx) =>
      this.suites.save(tx, key, readCases(CASES), admin.subject),
    );
    return { suite, corpus: { scope: BUILT_IN, version } };
  }
}
