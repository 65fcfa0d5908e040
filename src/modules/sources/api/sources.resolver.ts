import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { SourceCatalog } from '../source-catalog.js';
import { SourcesService } from '../sources.service.js';
import { IngestionView } from './ingestion.views.js';
import {
  CreateSourceInput,
  DeleteSourceArgs,
  SourceQuery,
  SyncSourceInput,
  UpdateSourceInput,
} from './source.inputs.js';
import { RemovedSourceView, SavedSourceView, SourcePage, SourceView } from './source.views.js';

const SourceId = () => Args('sourceId', { type: () => ID });

@Resolver()
@Roles('curator')
export class SourcesResolver {
  constructor(
    private readonly service: SourcesService,
    private readonly catalog: SourceCatalog,
  ) {}

  @Mutation(() => SavedSourceView, { description: 'Add a source, and queue its first sync.' })
  createSource(
    @Caller() caller: Principal,
    @Args('input') input: CreateSourceInput,
  ): Promise<SavedSourceView> {
    return this.service.create(caller, input);
  }

  @Query(() => SourcePage, { description: 'List sources.' })
  sources(@Caller() caller: Principal, @Args() query: SourceQuery): Promise<SourcePage> {
    return this.catalog.list(caller, query);
  }

  @Query(() => SourceView, { description: 'Read a source, with its last result and next run.' })
  source(@Caller() caller: Principal, @SourceId() sourceId: string): Promise<SourceView> {
    return this.catalog.view(caller, sourceId);
  }

  @Mutation(() => SavedSourceView, { description: 'Edit, pause or resume a source.' })
  updateSource(
    @Caller() caller: Principal,
    @SourceId() sourceId: string,
    @Args('input') input: UpdateSourceInput,
  ): Promise<SavedSourceView> {
    return this.service.update(caller, sourceId, input);
  }

  @Mutation(() => IngestionView, { description: 'Queue a sync.' })
  syncSource(
    @Caller() caller: Principal,
    @SourceId() sourceId: string,
    @Args('input') input: SyncSourceInput,
  ): Promise<IngestionView> {
    return this.service.sync(caller, sourceId, input);
  }

  @Mutation(() => RemovedSourceView, { description: 'Remove a source, and retire its documents.' })
  deleteSource(
    @Caller() caller: Principal,
    @Args() { sourceId, keepDocuments }: DeleteSourceArgs,
  ): Promise<RemovedSourceView> {
    return this.service.delete(caller, sourceId, keepDocuments ?? false);
  }
}
