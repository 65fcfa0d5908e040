import { posix } from 'node:path';
import { Controller, Get, Param, Post, StreamableFile } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, ApiQuery, ApiResponse, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { formatOf } from '../../parsing/index.js';
import { OriginalsService } from '../originals/originals.service.js';
import { DocumentVersionPath } from './corpus.inputs.js';
import { OriginalLinkView } from './original.views.js';

const PDF = 'application/pdf';
const DOWNLOAD = 'application/octet-stream';
const BINARY = { schema: { type: 'string', format: 'binary' } };

@ApiTags('Corpora')
@Controller('v1/corpora/:scope/documents/:documentId/versions/:documentVersion')
@Roles('asker', 'curator', 'reviewer')
export class OriginalsController {
  constructor(private readonly originals: OriginalsService) {}

  /** Only a PDF is shown in place. A page of HTML would run its scripts on the console's origin. */
  @Get('original')
  @RouteConfig({ ticketFor: 'documentVersion' })
  @ApiOperation({ summary: 'Get the file that a version was read from' })
  @ApiQuery({
    name: 'token',
    required: false,
    type: String,
    description: 'From a link, in place of a key.',
  })
  @ApiResponse({
    status: 200,
    description: 'The file',
    content: { [PDF]: BINARY, [DOWNLOAD]: BINARY },
  })
  async documentOriginal(
    @Caller() caller: Principal,
    @Param() path: DocumentVersionPath,
  ): Promise<StreamableFile> {
    const { bytes, mediaType } = await this.originals.read(caller, path);
    const isPdf = formatOf(path.documentId, mediaType ?? undefined) === 'pdf';
    const name = encodeURIComponent(posix.basename(path.documentId)).replace(
      /['()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    );
    return new StreamableFile(bytes, {
      type: isPdf ? PDF : DOWNLOAD,
      disposition: `${isPdf ? 'inline' : 'attachment'}; filename*=UTF-8''${name}`,
    });
  }

  @Post('original-links')
  @Operation('Make a link to that file, for a browser', OriginalLinkView, 201)
  createOriginalLink(
    @Caller() caller: Principal,
    @Param() path: DocumentVersionPath,
  ): Promise<OriginalLinkView> {
    return this.originals.link(caller, path);
  }
}
