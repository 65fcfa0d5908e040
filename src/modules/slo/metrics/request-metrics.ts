import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { Counter, Histogram, Registry } from 'prom-client';
import { onProblem } from '../../../common/http/problem-channel.js';

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];
const THROTTLING_CODES = ['RATE_LIMITED', 'BACKLOG_FULL', 'ADMISSION_THROTTLED'];

/**
 * Times HTTP requests and counts error replies. Labels hold a route's pattern and never a URL, so
 * callers cannot add series.
 */
@Injectable()
export class RequestMetrics implements OnModuleInit {
  constructor(
    private readonly registry: Registry,
    private readonly http: HttpAdapterHost<FastifyAdapter>,
  ) {}

  onModuleInit(): void {
    this.timeRequests();
    this.countProblems();
  }

  private timeRequests(): void {
    const requests = new Histogram({
      name: 'footnote_http_request_seconds',
      help: 'The time to answer a request, with any wait that it asked for.',
      labelNames: ['route', 'status'],
      buckets: SECONDS,
      registers: [this.registry],
    });
    // A command that runs without a server has no adapter.
    const adapter = this.http.httpAdapter as FastifyAdapter | null;
    adapter?.getInstance().addHook('onResponse', ({ method, routeOptions }, reply, done) => {
      const route = routeOptions.url === undefined ? 'none' : `${method} ${routeOptions.url}`;
      requests.observe({ route, status: reply.statusCode }, reply.elapsedTime / 1000);
      done();
    });
  }

  private countProblems(): void {
    const problems = new Counter({
      name: 'footnote_problems_total',
      help: 'Refusals and failures given to callers, over REST, GraphQL and MCP.',
      labelNames: ['status', 'code'],
      registers: [this.registry],
    });
    // Start these at zero, because Prometheus sees no increase in a series that first appears above
    // zero.
    for (const code of THROTTLING_CODES) problems.inc({ status: 429, code }, 0);
    onProblem(({ status, code }) => problems.inc({ status, code }));
  }
}
