import { Controller, Delete, Get, Post, Req, Res, UseFilters, UseGuards } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { whileConnected } from '../../../common/http/event-stream.js';
import { Traceparent } from '../../../common/http/request-of.js';
import { Problem } from '../../../common/problem.js';
import { Caller, CredentialWatcher, type Principal, Roles, Unmetered } from '../../auth/index.js';
import { McpEndpoint } from '../mcp-endpoint.js';
import { OriginGuard } from './origin.guard.js';
import { discoveryParameters } from './protected-resource.js';
import { RoleChallengeFilter } from './role-challenge.filter.js';

const PROTOCOL_HEADERS = /^(accept$|content-type$|mcp-)/;

/**
 * The MCP endpoint, over streamable HTTP. It keeps no sessions, so any process can serve any
 * request.
 */
@ApiExcludeController()
@Controller('mcp')
@Roles('asker')
@UseGuards(OriginGuard)
@UseFilters(RoleChallengeFilter)
export class McpController {
  constructor(
    private readonly endpoint: McpEndpoint,
    private readonly credentials: CredentialWatcher,
  ) {}

  /**
   * The route itself is unmetered, because each tool call counts against the rate limit as its REST
   * route does.
   */
  @Post()
  @Unmetered()
  @RouteConfig({ challenge: discoveryParameters })
  async mcp(
    @Caller() caller: Principal,
    @Traceparent() traceparent: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const signal = whileConnected(reply);
    if (signal.aborted) return;
    signal.addEventListener(
      'abort',
      this.credentials.watch(caller, () => reply.raw.destroy()),
    );
    const message = new Request('http://footnote/mcp', {
      method: 'POST',
      headers: Object.entries(request.headers)
        .filter(([name]) => PROTOCOL_HEADERS.test(name))
        .map(([name, value]) => [name, String(value)]),
      signal,
    });
    const response = await this.endpoint.handle(message, request.body, { caller, traceparent });
    await reply
      .status(response.status)
      .headers(Object.fromEntries(response.headers))
      .headers({ 'cache-control': 'no-store, no-transform', 'x-accel-buffering': 'no' })
      .send(response.body ?? undefined);
  }

  @Get()
  @RouteConfig({ challenge: discoveryParameters })
  openStream(): never {
    throw onlyPost();
  }

  @Delete()
  @RouteConfig({ challenge: discoveryParameters })
  endSession(): never {
    throw onlyPost();
  }
}

function onlyPost(): Problem {
  const detail = 'This MCP server keeps no session and no standing stream. Send messages by POST.';
  return new Problem(405, 'METHOD_NOT_ALLOWED', detail, { allow: 'POST' });
}
