import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { AccessLists } from '../access/access-lists.js';
import { DocumentCatalog } from '../catalog/document-catalog.js';
import { ErasureService } from '../erasure/erasure.service.js';
import {
  AccessListInput,
  DocumentPath,
  DocumentQuery,
  DocumentVersionPath,
  ScopePath,
} from './corpus.inputs.js';
import {
  AccessListView,
  DocumentPage,
  ErasurePage,
  ErasureView,
  ManifestView,
  erasureView,
} from './document.views.js';
import { ExcerptQuery } from './excerpt.inputs.js';
import { excerptOf } from './excerpt.js';
import { ExcerptView } from './excerpt.views.js';

@ApiTags('Corpora')
@Controller('v1/corpora')
export class DocumentsController {
  constructor(
    private readonly catalog: DocumentCatalog,
    private readonly accessLists: AccessLists,
    private readonly erasureService: ErasureService,
  ) {}

  @Get(':scope/documents')
  @Roles('asker', 'curator', 'reviewer')
  @Operation('List the documents of a version', DocumentPage)
  @OpenToVisitors()
  documents(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: DocumentQuery,
  ): Promise<DocumentPage> {
    return this.catalog.documents(caller, scope, query);
  }

  @Get(':scope/manifest')
  @Roles('curator')
  @Operation('Read what a sync compares a folder with', ManifestView)
  corpusManifest(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
  ): Promise<ManifestView> {
    return this.catalog.manifest(caller, scope);
  }

  @Put(':scope/documents/:documentId/access-list')
  @Roles('curator')
  @Operation('Say who may read a document', AccessListView)
  async setAccessList(
    @Caller() caller: Principal,
    @Param() { scope, documentId }: DocumentPath,
    @Body() { acl }: AccessListInput,
  ): Promise<AccessListView> {
    await this.accessLists.set(caller, scope, documentId, acl);
    return { documentId, acl };
  }

  @Post(':scope/documents/:documentId/erasure')
  @Roles('curator')
  @Operation('Erase a document for good, from every version', ErasureView)
  async eraseDocument(
    @Caller() caller: Principal,
    @Param() { scope, documentId }: DocumentPath,
  ): Promise<ErasureView> {
    return erasureView(await this.erasureService.erase(caller, scope, documentId));
  }

  @Post(':scope/documents/:documentId/reinstatement')
  @Roles('curator')
  @Operation('Let an erased id be uploaded again', ErasureView)
  async reinstateDocument(
    @Caller() caller: Principal,
    @Param() { scope, documentId }: DocumentPath,
  ): Promise<ErasureView> {
    return erasureView(await this.erasureService.reinstate(caller, scope, documentId));
  }

  @Get(':scope/erasures')
  @Roles('curator')
  @Operation('List erased documents', ErasurePage)
  erasures(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: PageQuery,
  ): Promise<ErasurePage> {
    return this.catalog.erasures(caller, scope, query);
  }

  @Get(':scope/documents/:documentId/versions/:documentVersion')
  @Roles('asker', 'curator', 'reviewer')
  @ApiOperation({ summary: 'Read the stored text that offsets point into' })
  @ApiProduces('text/plain')
  @ApiOkResponse({ type: String })
  @OpenToVisitors()
  documentText(@Caller() caller: Principal, @Param() path: DocumentVersionPath): Promise<string> {
    return this.catalog.text(caller, path);
  }

  @Get(':scope/documents/:documentId/versions/:documentVersion/excerpt')
  @Roles('asker', 'curator', 'reviewer')
  @Operation('Read a span of a stored text, with its surroundings', ExcerptView)
  @OpenToVisitors()
  async documentExcerpt(
    @Caller() caller: Principal,
    @Param() path: DocumentVersionPath,
    @Query() span: ExcerptQuery,
  ): Promise<ExcerptView> {
    return excerptOf(await this.catalog.text(caller, path), span);
  }
}
