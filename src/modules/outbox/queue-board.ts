import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { ProcessRole } from '../../common/process-role.js';
import { Problem } from '../../common/problem.js';
import { assertRole } from '../auth/index.js';
import { Broker } from './broker.js';
import { QUEUES } from './topic.js';

const PATH = '/admin/queues';
/** Its page links a style sheet at Google Fonts, which would tell Google of every visit. */
const OWN_STYLES_ONLY = "style-src 'self' 'unsafe-inline'";

/** Bull Board. It is read-only because Postgres, not the queue, decides what happens to a task. */
@Injectable()
export class QueueBoard implements OnModuleInit {
  constructor(
    private readonly role: ProcessRole,
    private readonly broker: Broker,
    private readonly http: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    const adapter = this.http.httpAdapter as FastifyAdapter | null;
    if (this.role.servesApi) void adapter?.getInstance().register((scope) => this.mount(scope));
  }

  private async mount(scope: FastifyInstance): Promise<void> {
    const { createBullBoard } = await import('@bull-board/api');
    const { BullMQAdapter } = await import('@bull-board/api/bullMQAdapter');
    const { FastifyAdapter: BoardAdapter } = await import('@bull-board/fastify');
    const serverAdapter = new BoardAdapter().setBasePath(PATH);
    createBullBoard({
      serverAdapter,
      queues: QUEUES.map(
        (name) => new BullMQAdapter(this.broker.queue(name), { readOnlyMode: true }),
      ),
      options: { uiConfig: { boardTitle: 'Footnote' } },
    });
    scope.addHook('onRoute', (route) => {
      route.config = { ...route.config, basic: true };
    });
    scope.addHook('preParsing', (request, reply, _payload, done) => {
      assertRole(request.principal, ['operator']);
      if (!['GET', 'HEAD'].includes(request.method))
        throw Problem.forbidden('The queue board is read-only.');
      void reply.header('content-security-policy', OWN_STYLES_ONLY);
      done();
    });
    await scope.register(serverAdapter.registerPlugin(), { prefix: PATH });
  }
}
