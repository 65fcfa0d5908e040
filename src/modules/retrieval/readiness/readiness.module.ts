import { Module } from '@nestjs/common';
import { CorpusModule } from '../../corpus/index.js';
import { ModelsModule } from '../../models/index.js';
import { PolicyModule } from '../../policy/index.js';
import { ClusterModule } from '../cluster/cluster.module.js';
import { DenseModule } from '../dense/dense.module.js';
import { ModelReadiness } from './model-readiness.js';
import { ReadinessController } from './readiness.controller.js';
import { ReadinessResolver } from './readiness.resolver.js';
import { ReadinessService } from './readiness.service.js';

@Module({
  imports: [ClusterModule, CorpusModule, DenseModule, ModelsModule, PolicyModule],
  controllers: [ReadinessController],
  providers: [ModelReadiness, ReadinessResolver, ReadinessService],
  exports: [ModelReadiness],
})
export class ReadinessModule {}
