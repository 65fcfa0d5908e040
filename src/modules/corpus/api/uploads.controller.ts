import { Body, Controller, Param, Post, Put, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';
import { UploadsService } from '../uploads/uploads.service.js';
import { DocumentPath, ScopePath } from './corpus.inputs.js';
import { LargeBody } from './large-bodies.js';
import { PutDocumentQuery, UploadBatchInput } from './upload.inputs.js';
import { PutDocumentView, UploadBatchView } from './upload.views.js';

@ApiTags('Corpora')
@Controller('v1/corpora/:scope')
@Roles('curator')
export class UploadsController {
  constructor(private readonly uploads: UploadsService) {}

  @Put('documents/:documentId')
  @LargeBody(UPLOAD_LIMITS.documentBytes, { raw: true })
  @ApiConsumes('application/octet-stream', 'text/markdown', 'text/html', 'application/pdf')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Operation('Store a document and publish it', PutDocumentView)
  putDocument(
    @Caller() caller: Principal,
    @Param() { scope, documentId }: DocumentPath,
    @Query() { publish, acl, encoding, url, label: labels }: PutDocumentQuery,
    @Req() { body: bytes, raw }: FastifyRequest<{ Body: Buffer }>,
  ): Promise<PutDocumentView> {
    const upload = {
      documentId,
      bytes,
      mediaType: raw.headers['content-type'],
      encoding,
      url,
      labels,
    };
    return this.uploads.put(caller, scope, upload, { publish: publish !== 'false', acl });
  }

  @Post('uploads')
  @LargeBody(UPLOAD_LIMITS.jsonBytes)
  @Operation('Store many documents, to publish later', UploadBatchView)
  async uploadDocuments(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Body() { documents }: UploadBatchInput,
  ): Promise<UploadBatchView> {
    const uploads = documents.map(({ content, ...upload }) => ({
      ...upload,
      url: upload.url === '' ? null : upload.url,
      bytes: Buffer.from(content, 'base64'),
    }));
    const outcomes = await this.uploads.store(caller, scope, uploads);
    return {
      documents: outcomes.map(({ error, ...outcome }) => ({
        ...outcome,
        error: error && { code: error.code, message: error.message },
      })),
    };
  }
}
