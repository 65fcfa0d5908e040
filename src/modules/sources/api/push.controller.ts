import { Controller, Param, Post, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { ApiField, Operation } from '../../../common/api/index.js';
import { Problem } from '../../../common/problem.js';
import { Public } from '../../auth/index.js';
import { MEBIBYTE } from '../../parsing/index.js';
import { affectsSource, isSigned } from '../connectors/git/push-event.js';
import { PushService } from '../push.service.js';

/** The size of the largest delivery that GitHub sends. */
const MAX_DELIVERY_BYTES = 25 * MEBIBYTE;

export class PushReceiptView {
  @ApiField(() => Boolean, 'False for a ping, a push to another branch, and a paused source.')
  queued!: boolean;
}

@ApiTags('Sources')
@Controller('v1/sources')
export class PushController {
  constructor(private readonly pushes: PushService) {}

  /** Nothing in the payload says what to fetch, so a replayed delivery can only repeat a sync. */
  @Post(':sourceId/push')
  @Public({ body: { limit: MAX_DELIVERY_BYTES, raw: true } })
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Operation("Take a git host's signed push webhook, and queue a sync", PushReceiptView, 202)
  async receivePush(
    @Param('sourceId') sourceId: string,
    @Req() { body = Buffer.alloc(0), raw: { headers } }: FastifyRequest<{ Body?: Buffer }>,
  ): Promise<PushReceiptView> {
    const target = await this.pushes.find(sourceId);
    if (!target || !isSigned({ headers, body }, target.secret)) {
      const detail =
        "Check the webhook's address, and that its secret is the source's push secret.";
      throw new Problem(401, 'INVALID_SIGNATURE', detail);
    }
    const isDue = affectsSource({ headers, body }, target.definition.options);
    return { queued: isDue && (await this.pushes.sync(sourceId)) };
  }
}
