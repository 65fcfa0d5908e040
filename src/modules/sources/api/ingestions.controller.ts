import { Body, Controller, Get, Param, Post, Put, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { LargeBody, UPLOAD_LIMITS } from '../../corpus/index.js';
import { IngestionCatalog } from '../ingestions/ingestion-catalog.js';
import { IngestionsService } from '../ingestions/ingestions.service.js';
import {
  AddIngestionFilesInput,
  CreateIngestionInput,
  IngestionFilePath,
  IngestionFileQuery,
  IngestionQuery,
} from './ingestion.inputs.js';
import {
  IngestionFilePage,
  IngestionPage,
  IngestionStartView,
  IngestionView,
} from './ingestion.views.js';

@ApiTags('Sources')
@Controller('v1/ingestions')
@Roles('curator')
export class IngestionsController {
  constructor(
    private readonly service: IngestionsService,
    private readonly catalog: IngestionCatalog,
  ) {}

  @Post()
  @Operation('Open an upload, which a worker will read and publish', IngestionView, 201)
  createIngestion(
    @Caller() caller: Principal,
    @Body() input: CreateIngestionInput,
  ): Promise<IngestionView> {
    return this.service.create(caller, input);
  }

  @Post(':ingestionId/files')
  @LargeBody(UPLOAD_LIMITS.jsonBytes)
  @Operation('Give an open upload many files, by content or by hash', IngestionView)
  addIngestionFiles(
    @Caller() caller: Principal,
    @Param('ingestionId') ingestionId: string,
    @Body() { files }: AddIngestionFilesInput,
  ): Promise<IngestionView> {
    return this.service.addFiles(caller, ingestionId, files);
  }

  @Put(':ingestionId/files/:documentId')
  @LargeBody(UPLOAD_LIMITS.documentBytes, { raw: true })
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Operation('Give an open upload one file', IngestionView)
  putIngestionFile(
    @Caller() caller: Principal,
    @Param() { ingestionId, documentId }: IngestionFilePath,
    @Req() { body: bytes }: FastifyRequest<{ Body: Buffer }>,
  ): Promise<IngestionView> {
    return this.service.addFiles(caller, ingestionId, [{ documentId, bytes }]);
  }

  @Post(':ingestionId/start')
  @Operation('Queue an upload, or learn which files it still needs', IngestionStartView)
  startIngestion(
    @Caller() caller: Principal,
    @Param('ingestionId') ingestionId: string,
  ): Promise<IngestionStartView> {
    return this.service.start(caller, ingestionId);
  }

  @Get()
  @Operation('List uploads and syncs, newest first', IngestionPage)
  ingestions(@Caller() caller: Principal, @Query() query: IngestionQuery): Promise<IngestionPage> {
    return this.catalog.list(caller, query);
  }

  @Get(':ingestionId')
  @Operation('Read the progress or the result of an upload or a sync', IngestionView)
  ingestion(
    @Caller() caller: Principal,
    @Param('ingestionId') ingestionId: string,
  ): Promise<IngestionView> {
    return this.catalog.view(caller, ingestionId);
  }

  @Get(':ingestionId/files')
  @Operation('List what became of each file, but for those that did not change', IngestionFilePage)
  ingestionFiles(
    @Caller() caller: Principal,
    @Param('ingestionId') ingestionId: string,
    @Query() query: IngestionFileQuery,
  ): Promise<IngestionFilePage> {
    return this.catalog.files(caller, ingestionId, query);
  }
}
