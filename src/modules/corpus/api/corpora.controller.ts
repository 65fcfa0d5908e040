import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { VersionCatalog } from '../catalog/version-catalog.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';
import { CorpusPublisher } from '../versions/corpus-publisher.js';
import { ScopeDeletionService } from '../versions/scope-deletion.js';
import { CorpusVersionPath, DocumentPath, PublishInput, ScopePath } from './corpus.inputs.js';
import {
  CorpusPage,
  CorpusVersionPage,
  CorpusVersionView,
  CorpusView,
  ScopeDeletionView,
} from './corpus.views.js';
import { LargeBody } from './large-bodies.js';

@ApiTags('Corpora')
@Controller('v1/corpora')
export class CorporaController {
  constructor(
    private readonly catalog: VersionCatalog,
    private readonly publisher: CorpusPublisher,
    private readonly deletion: ScopeDeletionService,
  ) {}

  @Get()
  @Roles('asker', 'curator', 'reviewer')
  @Operation('List scopes', CorpusPage)
  @OpenToVisitors()
  corpora(@Caller() caller: Principal, @Query() query: PageQuery): Promise<CorpusPage> {
    return this.catalog.corpora(caller, query);
  }

  @Get(':scope')
  @Roles('asker', 'curator', 'reviewer')
  @Operation('Read a scope', CorpusView)
  @OpenToVisitors()
  corpus(@Caller() caller: Principal, @Param() { scope }: ScopePath): Promise<CorpusView> {
    return this.catalog.corpus(caller, scope);
  }

  @Delete(':scope')
  @Roles('admin')
  @Operation('Delete a scope. Old reports stay readable', ScopeDeletionView)
  deleteCorpus(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
  ): Promise<ScopeDeletionView> {
    return this.deletion.delete(caller, scope);
  }

  @Get(':scope/versions')
  @Roles('curator')
  @Operation('List the versions of a scope, newest first', CorpusVersionPage)
  corpusVersions(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: PageQuery,
  ): Promise<CorpusVersionPage> {
    return this.catalog.versions(caller, scope, query);
  }

  @Get(':scope/versions/:corpusVersion')
  @Roles('curator')
  @Operation('Read a version', CorpusVersionView)
  corpusVersion(
    @Caller() caller: Principal,
    @Param() { scope, corpusVersion }: CorpusVersionPath,
  ): Promise<CorpusVersionView> {
    return this.catalog.version(caller, scope, corpusVersion);
  }

  @Post(':scope/versions')
  @Roles('curator')
  @LargeBody(UPLOAD_LIMITS.jsonBytes)
  @Operation('Publish uploaded documents and retire others, all or nothing', CorpusVersionView, 201)
  async publishCorpusVersion(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Body() input: PublishInput,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.publish(caller, scope, input);
    return this.catalog.version(caller, scope, version);
  }

  @Post(':scope/versions/:corpusVersion/restoration')
  @Roles('curator')
  @Operation('Publish the documents of an older version again', CorpusVersionView, 201)
  async restoreCorpusVersion(
    @Caller() caller: Principal,
    @Param() { scope, corpusVersion }: CorpusVersionPath,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.restore(caller, { scope, version: corpusVersion });
    return this.catalog.version(caller, scope, version);
  }

  @Delete(':scope/documents/:documentId')
  @Roles('curator')
  @Operation('Publish a version without a document', CorpusVersionView)
  async retireDocument(
    @Caller() caller: Principal,
    @Param() { scope, documentId }: DocumentPath,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.publish(caller, scope, { put: [], retire: [documentId] });
    return this.catalog.version(caller, scope, version);
  }
}
