import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { IngestionCatalog } from '../ingestions/ingestion-catalog.js';
import { IngestionsService } from '../ingestions/ingestions.service.js';
import {
  AddIngestionFilesInput,
  CreateIngestionInput,
  IngestionFileArgs,
  IngestionQuery,
} from './ingestion.inputs.js';
import {
  IngestionFilePage,
  IngestionPage,
  IngestionStartView,
  IngestionView,
} from './ingestion.views.js';

const IngestionId = () => Args('ingestionId', { type: () => ID });

@Resolver()
@Roles('curator')
export class IngestionsResolver {
  constructor(
    private readonly service: IngestionsService,
    private readonly catalog: IngestionCatalog,
  ) {}

  @Mutation(() => IngestionView, {
    description: 'Open an upload, which a worker will read and publish.',
  })
  createIngestion(
    @Caller() caller: Principal,
    @Args('input') input: CreateIngestionInput,
  ): Promise<IngestionView> {
    return this.service.create(caller, input);
  }

  @Mutation(() => IngestionView, {
    description: 'Give an open upload many files, by content or by hash.',
  })
  addIngestionFiles(
    @Caller() caller: Principal,
    @IngestionId() ingestionId: string,
    @Args('input') { files }: AddIngestionFilesInput,
  ): Promise<IngestionView> {
    return this.service.addFiles(caller, ingestionId, files);
  }

  @Mutation(() => IngestionStartView, {
    description: 'Queue an upload, or learn which files it still needs.',
  })
  startIngestion(
    @Caller() caller: Principal,
    @IngestionId() ingestionId: string,
  ): Promise<IngestionStartView> {
    return this.service.start(caller, ingestionId);
  }

  @Query(() => IngestionPage, { description: 'List uploads and syncs, newest first.' })
  ingestions(@Caller() caller: Principal, @Args() query: IngestionQuery): Promise<IngestionPage> {
    return this.catalog.list(caller, query);
  }

  @Query(() => IngestionView, {
    description: 'Read the progress or the result of an upload or a sync.',
  })
  ingestion(
    @Caller() caller: Principal,
    @IngestionId() ingestionId: string,
  ): Promise<IngestionView> {
    return this.catalog.view(caller, ingestionId);
  }

  @Query(() => IngestionFilePage, {
    description: 'List what became of each file, but for those that did not change.',
  })
  ingestionFiles(
    @Caller() caller: Principal,
    @Args() args: IngestionFileArgs,
  ): Promise<IngestionFilePage> {
    return this.catalog.files(caller, args.ingestionId, args);
  }
}
