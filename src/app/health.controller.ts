import { Controller, Get, type OnModuleDestroy, Res } from '@nestjs/common';
import { ApiProperty, ApiResponse, ApiSchema, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../common/api/index.js';
import { Public } from '../modules/auth/index.js';
import { ProcessHealth } from '../modules/slo/index.js';

@ApiSchema({ name: 'Health' })
class HealthView {
  @ApiProperty({ enum: ['ok', 'unavailable'] })
  status!: 'ok' | 'unavailable';

  @ApiProperty({ type: 'object', additionalProperties: { type: 'boolean' } })
  checks!: Record<string, boolean>;
}

@ApiTags('Operations')
@Controller('health')
export class HealthController implements OnModuleDestroy {
  private running = true;

  constructor(private readonly health: ProcessHealth) {}

  @Get('live')
  @Public()
  @Operation('Whether the process answers', HealthView)
  liveness(): HealthView {
    return { status: 'ok', checks: {} };
  }

  /** A process that only serves the API stays ready without Redis, since it still accepts tasks. */
  @Get('ready')
  @Public()
  @Operation('Whether the process can do the work of its role', HealthView)
  @ApiResponse({ status: 503, type: HealthView, description: 'It cannot' })
  async readiness(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthView> {
    const { redis, ...checks } = await this.health.checks();
    const needed = { running: this.running, ...checks };
    const ready = Object.values(needed).every(Boolean);
    void reply.status(ready ? 200 : 503);
    return { status: ready ? 'ok' : 'unavailable', checks: { ...needed, redis } };
  }

  onModuleDestroy(): void {
    this.running = false;
  }
}
