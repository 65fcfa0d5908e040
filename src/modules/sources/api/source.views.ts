import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, OPTIONAL, PageOf } from '../../../common/api/index.js';
import { GraphQLLabels } from '../../../common/api/labels.js';
import type { Labels } from '../../../common/labels.js';
import { SOURCE_KINDS, type SourceKind, type SourceOptions } from '../connectors/connector.js';
import { IngestionView } from './ingestion.views.js';
import { OPTION_DESCRIPTIONS as ABOUT } from './source.inputs.js';

@ObjectType('SourceOptions')
export class SourceOptionsView implements SourceOptions {
  @ApiField(() => [String], ABOUT.include, OPTIONAL) include?: string[];
  @ApiField(() => [String], ABOUT.exclude, OPTIONAL) exclude?: string[];
  @ApiField(() => String, ABOUT.baseUrl, OPTIONAL) baseUrl?: string;
  @ApiField(() => String, ABOUT.branch, OPTIONAL) branch?: string;
  @ApiField(() => String, ABOUT.folder, OPTIONAL) folder?: string;
  @ApiField(() => String, ABOUT.hostKey, OPTIONAL) hostKey?: string;
  @ApiField(() => String, ABOUT.endpoint, OPTIONAL) endpoint?: string;
  @ApiField(() => String, ABOUT.region, OPTIONAL) region?: string;
}

@ObjectType('Source')
export class SourceView {
  @ApiField(() => ID, 'The id of the source.')
  sourceId!: string;

  @ApiField(() => String, 'The scope that it fills.')
  scope!: string;

  @ApiField(
    () => String,
    'Its repository, host or bucket. No other source of the scope has this name.',
  )
  name!: string;

  @ApiField(() => String, 'How it is read.', { values: SOURCE_KINDS })
  kind!: SourceKind;

  @ApiField(() => String, 'Its address, with no user or password.')
  url!: string;

  @ApiField(() => SourceOptionsView, 'What is read, and where it links to.')
  options!: SourceOptionsView;

  @ApiField(() => [String], 'The names of the credentials that are stored, such as `token`.')
  credentials!: string[];

  @ApiField(() => GraphQLLabels, 'For each of its documents.')
  labels!: Labels;

  @ApiField(() => [String], 'The groups that may read its documents. Empty is the whole project.')
  acl!: string[];

  @ApiField(() => String, 'How often it syncs.')
  schedule!: string;

  @ApiField(() => Boolean, 'It syncs only when a curator asks.')
  paused!: boolean;

  @ApiField(() => Date, 'Null if it is paused, or its schedule is `manual`.', NULLABLE)
  nextSyncAt!: Date | null;

  @ApiField(() => Date, 'When the last sync ended whose version went live.', NULLABLE)
  lastSuccessAt!: Date | null;

  @ApiField(() => IngestionView, 'The sync that is running, or else waiting.', NULLABLE)
  activeSync!: IngestionView | null;

  @ApiField(() => IngestionView, 'The last one that ended, and was not cancelled.', NULLABLE)
  lastSync!: IngestionView | null;

  @ApiField(() => Date, 'When it was added.')
  createdAt!: Date;
}

@ObjectType('SavedSource')
export class SavedSourceView extends SourceView {
  @ApiField(
    () => String,
    "Signs a git host's push webhook. It is shown only when it is new.",
    NULLABLE,
  )
  pushSecret!: string | null;
}

@ObjectType('RemovedSource')
export class RemovedSourceView extends SourceView {
  @ApiField(
    () => ID,
    "The version without its documents, which the scope's gate may hold or block. Null if none is needed.",
    NULLABLE,
  )
  corpusVersion!: string | null;
}

@ObjectType()
export class SourcePage extends PageOf(SourceView) {}
