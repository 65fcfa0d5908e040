import { Controller, Get, Header } from '@nestjs/common';
import { ApiProduces, ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { Operation } from '../../../common/api/index.js';
import { Roles } from '../../auth/index.js';
import { MetricsService } from '../metrics/metrics.service.js';
import { GaugeSnapshotView } from './gauge.view.js';

@ApiTags('Operations')
@Controller()
@Roles('operator', 'monitor')
export class MetricsController {
  constructor(private readonly service: MetricsService) {}

  @Get('metrics')
  @Header('content-type', prometheusContentType)
  @ApiProduces('text/plain')
  @Operation('Metrics for Prometheus', String)
  metrics(): Promise<string> {
    return this.service.exposition();
  }

  @Get('v1/gauges')
  @Operation('The gauges of /metrics, as JSON', GaugeSnapshotView)
  gauges(): Promise<GaugeSnapshotView> {
    return this.service.snapshot();
  }
}
