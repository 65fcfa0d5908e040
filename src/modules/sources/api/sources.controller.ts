import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { SourceCatalog } from '../source-catalog.js';
import { SourcesService } from '../sources.service.js';
import { IngestionView } from './ingestion.views.js';
import {
  CreateSourceInput,
  DeleteSourceQuery,
  SourceQuery,
  SyncSourceInput,
  UpdateSourceInput,
} from './source.inputs.js';
import { RemovedSourceView, SavedSourceView, SourcePage, SourceView } from './source.views.js';

@ApiTags('Sources')
@Controller('v1/sources')
@Roles('curator')
export class SourcesController {
  constructor(
    private readonly service: SourcesService,
    private readonly catalog: SourceCatalog,
  ) {}

  @Post()
  @Operation('Add a source, and queue its first sync', SavedSourceView, 201)
  createSource(
    @Caller() caller: Principal,
    @Body() input: CreateSourceInput,
  ): Promise<SavedSourceView> {
    return this.service.create(caller, input);
  }

  @Get()
  @Operation('List sources', SourcePage)
  sources(@Caller() caller: Principal, @Query() query: SourceQuery): Promise<SourcePage> {
    return this.catalog.list(caller, query);
  }

  @Get(':sourceId')
  @Operation('Read a source, with its last result and next run', SourceView)
  source(@Caller() caller: Principal, @Param('sourceId') sourceId: string): Promise<SourceView> {
    return this.catalog.view(caller, sourceId);
  }

  @Patch(':sourceId')
  @Operation('Edit, pause or resume a source', SavedSourceView)
  updateSource(
    @Caller() caller: Principal,
    @Param('sourceId') sourceId: string,
    @Body() input: UpdateSourceInput,
  ): Promise<SavedSourceView> {
    return this.service.update(caller, sourceId, input);
  }

  @Post(':sourceId/syncs')
  @Operation('Queue a sync', IngestionView, 202)
  syncSource(
    @Caller() caller: Principal,
    @Param('sourceId') sourceId: string,
    @Body() input: SyncSourceInput,
  ): Promise<IngestionView> {
    return this.service.sync(caller, sourceId, input);
  }

  @Delete(':sourceId')
  @Operation('Remove a source, and retire its documents', RemovedSourceView)
  deleteSource(
    @Caller() caller: Principal,
    @Param('sourceId') sourceId: string,
    @Query() { keepDocuments }: DeleteSourceQuery,
  ): Promise<RemovedSourceView> {
    return this.service.delete(caller, sourceId, keepDocuments ?? false);
  }
}
