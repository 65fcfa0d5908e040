import { Controller, Get, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Public, SignOn } from '../../auth/index.js';
import { METADATA_PATH, publicOrigin } from './protected-resource.js';

@ApiExcludeController()
@Controller(METADATA_PATH)
export class ResourceMetadataController {
  constructor(private readonly signOn: SignOn) {}

  /** A client that has seen no challenge tries both paths. */
  @Get(['', 'mcp'])
  @Public()
  protectedResource(@Req() request: FastifyRequest) {
    const issuer = this.signOn.provider?.issuer;
    const scope = this.signOn.scopeFor('asker');
    return {
      resource: `${publicOrigin(request)}/mcp`,
      resource_name: 'Footnote',
      bearer_methods_supported: ['header'],
      ...(issuer && { authorization_servers: [issuer] }),
      ...(scope && { scopes_supported: [scope] }),
    };
  }
}
