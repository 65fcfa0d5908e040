import { Module } from '@nestjs/common';
import { provideSettings } from '../../../common/settings/setting.js';
import { CorpusModule } from '../../corpus/index.js';
import { PolicyModule } from '../../policy/index.js';
import { DenseModule } from '../dense/dense.module.js';
import { ClusterClient } from './client/cluster-client.js';
import { ClusterIndexes } from './cluster-indexes.js';
import { ClusterSettings } from './cluster.settings.js';
import { ClusterBacklog } from './feeding/cluster-backlog.js';
import { ClusterFeeder } from './feeding/cluster-feeder.js';
import { ClusterLedger } from './feeding/cluster-ledger.js';
import { ClusterRepair } from './feeding/cluster-repair.js';
import { FeedOnPublication, RepairOnErasure } from './feeding/cluster-triggers.js';
import { ClusterWriter } from './feeding/cluster-writer.js';
import { DeletedEntriesScan } from './feeding/deleted-entries.scan.js';
import { SearchClusterScan } from './feeding/search-cluster.scan.js';
import { ClusterSearchIndexes } from './reading/cluster-search-indexes.js';
import { ClusterVectors } from './reading/cluster-vectors.js';
import { MaskedIndexes } from './reading/masked-indexes.js';

/** Search in OpenSearch. Without `FOOTNOTE_SEARCH_URL`, nothing here does any work. */
@Module({
  imports: [CorpusModule, DenseModule, PolicyModule],
  providers: [
    provideSettings(ClusterSettings),
    ClusterBacklog,
    ClusterClient,
    ClusterFeeder,
    ClusterIndexes,
    ClusterLedger,
    ClusterRepair,
    ClusterSearchIndexes,
    ClusterVectors,
    ClusterWriter,
    DeletedEntriesScan,
    FeedOnPublication,
    MaskedIndexes,
    RepairOnErasure,
    SearchClusterScan,
  ],
  exports: [ClusterBacklog, ClusterIndexes, ClusterSearchIndexes, ClusterSettings],
})
export class ClusterModule {}
