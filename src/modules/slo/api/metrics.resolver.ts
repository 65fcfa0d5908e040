import { Query, Resolver } from '@nestjs/graphql';
import { Roles } from '../../auth/index.js';
import { MetricsService } from '../metrics/metrics.service.js';
import { GaugeSnapshotView } from './gauge.view.js';

@Resolver()
@Roles('operator', 'monitor')
export class MetricsResolver {
  constructor(private readonly service: MetricsService) {}

  @Query(() => GaugeSnapshotView, { description: 'The gauges of /metrics.' })
  gauges(): Promise<GaugeSnapshotView> {
    return this.service.snapshot();
  }
}
