import { Controller, Get, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../../../common/problem.js';
import { Public, SignOnService } from '../../auth/index.js';
import { METADATA_PATH, publicOrigin, scopesToAskFor } from './protected-resource.js';

@ApiExcludeController()
@Controller(METADATA_PATH)
export class ResourceMetadataController {
  constructor(private readonly signOn: SignOnService) {}

  /**
   * Serves the protected resource metadata, at both paths that a client may try. Without sign-on it
   * answers 404: MCP requires the document to name an issuer, and some hosts that find it start
   * OAuth although they were given a key.
   */
  @Get(['', 'mcp'])
  @Public()
  protectedResource(@Req() request: FastifyRequest) {
    const issuer = this.signOn.provider?.issuer;
    if (issuer === undefined) {
      const detail = 'Single sign-on is off. Send an API key, as Authorization: Bearer KEY.';
      throw Problem.notFound('ROUTE_NOT_FOUND', detail);
    }
    const scopes = scopesToAskFor(request);
    return {
      resource: `${publicOrigin(request)}/mcp`,
      resource_name: 'Footnote',
      bearer_methods_supported: ['header'],
      authorization_servers: [issuer],
      ...(scopes.length > 0 && { scopes_supported: scopes }),
    };
  }
}
