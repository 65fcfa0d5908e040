import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { AccessLists } from '../access/access-lists.js';
import { DocumentCatalog } from '../catalog/document-catalog.js';
import { ErasureService } from '../erasure/erasure.service.js';
import { AccessListArgs, DocumentsArgs, ScopePageArgs } from './corpus.args.js';
import { DocumentPath, ScopePath } from './corpus.inputs.js';
import {
  AccessListView,
  DocumentPage,
  ErasurePage,
  ErasureView,
  ManifestView,
  erasureView,
} from './document.views.js';

@Resolver()
export class DocumentsResolver {
  constructor(
    private readonly catalog: DocumentCatalog,
    private readonly accessLists: AccessLists,
    private readonly erasureService: ErasureService,
  ) {}

  @Query(() => DocumentPage, { description: 'List the documents of a version.' })
  @Roles('asker', 'curator', 'reviewer')
  @OpenToVisitors()
  documents(
    @Caller() caller: Principal,
    @Args() { scope, ...query }: DocumentsArgs,
  ): Promise<DocumentPage> {
    return this.catalog.documents(caller, scope, query);
  }

  @Query(() => ManifestView, { description: 'Read what a sync compares a folder with.' })
  @Roles('curator')
  corpusManifest(@Caller() caller: Principal, @Args() { scope }: ScopePath): Promise<ManifestView> {
    return this.catalog.manifest(caller, scope);
  }

  @Mutation(() => AccessListView, { description: 'Say who may read a document.' })
  @Roles('curator')
  async setAccessList(
    @Caller() caller: Principal,
    @Args() { scope, documentId, input: { acl } }: AccessListArgs,
  ): Promise<AccessListView> {
    await this.accessLists.set(caller, scope, documentId, acl);
    return { documentId, acl };
  }

  @Mutation(() => ErasureView, { description: 'Erase a document for good, from every version.' })
  @Roles('curator')
  async eraseDocument(
    @Caller() caller: Principal,
    @Args() { scope, documentId }: DocumentPath,
  ): Promise<ErasureView> {
    return erasureView(await this.erasureService.erase(caller, scope, documentId));
  }

  @Mutation(() => ErasureView, { description: 'Let an erased id be uploaded again.' })
  @Roles('curator')
  async reinstateDocument(
    @Caller() caller: Principal,
    @Args() { scope, documentId }: DocumentPath,
  ): Promise<ErasureView> {
    return erasureView(await this.erasureService.reinstate(caller, scope, documentId));
  }

  @Query(() => ErasurePage, { description: 'List erased documents.' })
  @Roles('curator')
  erasures(
    @Caller() caller: Principal,
    @Args() { scope, ...query }: ScopePageArgs,
  ): Promise<ErasurePage> {
    return this.catalog.erasures(caller, scope, query);
  }
}
