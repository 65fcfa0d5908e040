import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database } from '../../common/database/index.js';
import { MINUTE } from '../../common/durations.js';
import { faultPoint } from '../../common/fault-points.js';
import { Periodic } from '../../common/periodic.js';
import { Problem } from '../../common/problem.js';
import { ProcessRole } from '../../common/process-role.js';
import { type Finding, type Scan, ScheduledScan } from '../../common/scan.js';
import type { PassView } from './api/reconciliation.views.js';
import { FindingsService } from './findings.service.js';

/**
 * The longest wait for a scan's first pass. Without it, frequent restarts would starve a scan with
 * a long period.
 */
const LATEST_FIRST_PASS_MS = 10 * MINUTE;

/** Runs every module's scans: on their schedules in workers, and on demand in any process. */
@Injectable()
export class Reconciler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Reconciler.name);
  private readonly schedules: Periodic[] = [];

  constructor(
    private readonly db: Database,
    private readonly role: ProcessRole,
    private readonly findings: FindingsService,
    private readonly discovery: DiscoveryService,
  ) {}

  get scans(): Scan[] {
    return ScheduledScan.find(this.discovery).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Runs one pass of the named scans, or of all. A scan that fails does not stop the rest. */
  async passNow(names?: string[] | null): Promise<PassView> {
    const known = this.scans.map(({ name }) => name);
    if (names?.some((name) => !known.includes(name)))
      throw Problem.invalid(`Name scans from: ${known.join(', ')}.`);
    const scans: PassView['scans'] = [];
    for (const scan of this.scans.filter(({ name }) => !names?.length || names.includes(name))) {
      const startedAt = performance.now();
      const findings = await this.pass(scan).catch((error: unknown) => {
        this.logger.warn({ msg: 'A scan failed', scan: scan.name, error });
      });
      scans.push({
        name: scan.name,
        succeeded: !!findings,
        ms: Math.round(performance.now() - startedAt),
        findings: findings ?? [],
      });
    }
    return { scans };
  }

  onApplicationBootstrap(): void {
    if (!this.role.works) return;
    for (const scan of this.scans) {
      const schedule = new Periodic(scan.name, scan.everyMs, async () => {
        await faultPoint('scan.scheduled', scan.name);
        await this.pass(scan);
      });
      // The first pass is jittered, so that workers which start together do not scan together.
      schedule.start(Math.min(scan.everyMs, LATEST_FIRST_PASS_MS) * (0.5 + Math.random() / 2));
      this.schedules.push(schedule);
    }
  }

  /** Does not wait for passes in progress, because every pass is safe to interrupt. */
  onModuleDestroy(): void {
    for (const schedule of this.schedules) void schedule.stop();
  }

  private async pass(scan: Scan): Promise<Finding[]> {
    const found = await scan.pass();
    if (found.length > 0)
      await this.db.transaction((tx) => this.findings.record(tx, scan.name, found));
    return found;
  }
}
