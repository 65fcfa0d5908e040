import { Query, Resolver } from '@nestjs/graphql';
import { Roles } from '../../auth/index.js';
import { Metrics } from '../metrics/metrics.service.js';
import { GaugeView } from './gauge.view.js';

@Resolver()
@Roles('operator')
export class MetricsResolver {
  constructor(private readonly service: Metrics) {}

  @Query(() => [GaugeView], { description: 'The gauges of /metrics.' })
  gauges(): Promise<GaugeView[]> {
    return this.service.gauges();
  }
}
