import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { within } from '../../../common/deadline.js';
import { type Gauges, GaugeSource, type Reading } from './gauge-source.js';

/**
 * Well inside Prometheus's ten-second timeout, so that a slow database does not fail the whole
 * scrape.
 */
const READ_TIMEOUT_MS = 5000;
/** These gauges are named like counters, which `promtool check metrics` refuses. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

/** Collects this process's metrics and every `GaugeSource`, for Prometheus and as JSON. */
@Injectable()
export class MetricsService implements OnModuleInit {
  private readonly logger = new Logger(MetricsService.name);

  constructor(
    private readonly registry: Registry,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    for (const name of MISNAMED) this.registry.removeSingleMetric(name);
  }

  async snapshot(): Promise<{ takenAt: Date; readings: Reading[] }> {
    const takenAt = new Date();
    const sources = GaugeSource.find(this.discovery);
    const readings = await Promise.all(sources.map((source) => this.read(source)));
    return { takenAt, readings: readings.flat() };
  }

  /** Renders all metrics in Prometheus's text format. */
  async exposition(): Promise<string> {
    const scrape = Registry.merge([this.registry]);
    const { readings } = await this.snapshot();
    for (const { name, help, labels, value } of readings) {
      const gauge =
        (scrape.getSingleMetric(name) as Gauge | undefined) ??
        new Gauge({ name, help, labelNames: Object.keys(labels), registers: [scrape] });
      gauge.set(labels, value);
    }
    return scrape.metrics();
  }

  private read(source: Gauges): Promise<Reading[]> {
    return within(READ_TIMEOUT_MS, source.read()).catch((error: unknown) => {
      this.logger.warn({ msg: 'Gauges were left out', source: source.constructor.name, error });
      return [];
    });
  }
}
