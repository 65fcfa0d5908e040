import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Controller, Get, Headers, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { sha256 } from '../../../common/hashing.js';
import { Public } from '../../auth/index.js';

const SCRIPT_URL = new URL('../../../../console/widget.js', import.meta.url);

const HEADERS = {
  'content-type': 'text/javascript; charset=utf-8',
  'cache-control': 'public, max-age=600, stale-while-revalidate=86400',
  vary: 'accept-encoding',
  // The script is public, and a page with COEP or `crossorigin` needs these headers to load it.
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
};

/**
 * Serves the ask box's script. Every reader of a site fetches it, so it is compressed once and kept
 * in memory.
 */
@ApiExcludeController()
@Controller()
export class AskBoxController {
  private script?: { plain: Buffer; gzipped: Buffer; etag: string };

  @Get('widget.js')
  @Public()
  askBox(
    @Headers('accept-encoding') encodings: string | undefined,
    @Headers('if-none-match') ifNoneMatch: string | undefined,
    @Res() reply: FastifyReply,
  ): void {
    const { plain, gzipped, etag } = (this.script ??= loadScript());
    void reply.headers({ ...HEADERS, etag: `W/${etag}` });
    if (ifNoneMatch?.includes(etag)) void reply.status(304).send();
    else if (!/\bgzip\b(?!\s*;\s*q=0(?!\.0*[1-9]))/i.test(encodings ?? '')) void reply.send(plain);
    else void reply.header('content-encoding', 'gzip').send(gzipped);
  }
}

function loadScript() {
  const plain = readFileSync(SCRIPT_URL);
  return { plain, gzipped: gzipSync(plain, { level: 9 }), etag: `"${sha256(plain).slice(0, 20)}"` };
}
