import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { VersionCatalog } from '../catalog/version-catalog.js';
import { CorpusPublisher } from '../versions/corpus-publisher.js';
import { ScopeDeletionService } from '../versions/scope-deletion.js';
import { PublishArgs, ScopePageArgs } from './corpus.args.js';
import { CorpusVersionPath, DocumentPath, ScopePath } from './corpus.inputs.js';
import {
  CorpusPage,
  CorpusVersionPage,
  CorpusVersionView,
  CorpusView,
  ScopeDeletionView,
} from './corpus.views.js';

@Resolver()
export class CorporaResolver {
  constructor(
    private readonly catalog: VersionCatalog,
    private readonly publisher: CorpusPublisher,
    private readonly deletion: ScopeDeletionService,
  ) {}

  @Query(() => CorpusPage, { description: 'List scopes.' })
  @Roles('asker', 'curator', 'reviewer')
  @OpenToVisitors()
  corpora(@Caller() caller: Principal, @Args() query: PageQuery): Promise<CorpusPage> {
    return this.catalog.corpora(caller, query);
  }

  @Query(() => CorpusView, { description: 'Read a scope.' })
  @Roles('asker', 'curator', 'reviewer')
  @OpenToVisitors()
  corpus(@Caller() caller: Principal, @Args() { scope }: ScopePath): Promise<CorpusView> {
    return this.catalog.corpus(caller, scope);
  }

  @Mutation(() => ScopeDeletionView, { description: 'Delete a scope. Old reports stay readable.' })
  @Roles('admin')
  deleteCorpus(
    @Caller() caller: Principal,
    @Args() { scope }: ScopePath,
  ): Promise<ScopeDeletionView> {
    return this.deletion.delete(caller, scope);
  }

  @Query(() => CorpusVersionPage, { description: 'List the versions of a scope, newest first.' })
  @Roles('curator')
  corpusVersions(
    @Caller() caller: Principal,
    @Args() { scope, ...query }: ScopePageArgs,
  ): Promise<CorpusVersionPage> {
    return this.catalog.versions(caller, scope, query);
  }

  @Query(() => CorpusVersionView, { description: 'Read a version.' })
  @Roles('curator')
  corpusVersion(
    @Caller() caller: Principal,
    @Args() { scope, corpusVersion }: CorpusVersionPath,
  ): Promise<CorpusVersionView> {
    return this.catalog.version(caller, scope, corpusVersion);
  }

  @Mutation(() => CorpusVersionView, {
    description: 'Publish uploaded documents and retire others, all or nothing.',
  })
  @Roles('curator')
  async publishCorpusVersion(
    @Caller() caller: Principal,
    @Args() { scope, input }: PublishArgs,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.publish(caller, scope, input);
    return this.catalog.version(caller, scope, version);
  }

  @Mutation(() => CorpusVersionView, {
    description: 'Publish the documents of an older version again.',
  })
  @Roles('curator')
  async restoreCorpusVersion(
    @Caller() caller: Principal,
    @Args() { scope, corpusVersion }: CorpusVersionPath,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.restore(caller, { scope, version: corpusVersion });
    return this.catalog.version(caller, scope, version);
  }

  @Mutation(() => CorpusVersionView, { description: 'Publish a version without a document.' })
  @Roles('curator')
  async retireDocument(
    @Caller() caller: Principal,
    @Args() { scope, documentId }: DocumentPath,
  ): Promise<CorpusVersionView> {
    const version = await this.publisher.publish(caller, scope, { put: [], retire: [documentId] });
    return this.catalog.version(caller, scope, version);
  }
}
