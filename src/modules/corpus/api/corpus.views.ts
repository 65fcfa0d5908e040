import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

export const VERSION_STATUSES = ['live', 'replaced', 'held', 'blocked', 'superseded'] as const;

export type VersionStatus = (typeof VERSION_STATUSES)[number];

@ObjectType('Corpus')
export class CorpusView {
  @ApiField(() => String, 'The name of the scope.')
  scope!: string;

  @ApiField(() => ID, 'The version that is described: for a scope, the live one.')
  corpusVersion!: string;

  @ApiField(() => Int, 'How many documents the caller may read.')
  documents!: number;

  @ApiField(() => Int, 'How many chunks those have.')
  chunks!: number;

  @ApiField(() => Date, 'When the version was published.')
  publishedAt!: Date;
}

@ObjectType()
export class CorpusPage extends PageOf(CorpusView) {}

@ObjectType('CorpusVersion')
export class CorpusVersionView extends CorpusView {
  @ApiField(() => Int, "Its place among the scope's versions, from 1.")
  number!: number;

  @ApiField(
    () => String,
    '`held` waits at a gate, `blocked` was turned down by it, and `superseded` was overtaken there.',
    { values: VERSION_STATUSES },
  )
  status!: (typeof VERSION_STATUSES)[number];

  @ApiField(() => String, 'Why the gate turned it down.', NULLABLE)
  blockedReason!: string | null;

  @ApiField(() => String, 'The hash of its list of documents. Only admins see it.', NULLABLE)
  manifestSha256!: string | null;

  @ApiField(() => String, 'Of the service that published it.')
  parserVersion!: string;

  @ApiField(() => String, 'Of the service that published it.')
  chunkerVersion!: string;

  @ApiField(() => String, 'With `-dirty` if the folder differed from it.', NULLABLE)
  gitCommit!: string | null;

  @ApiField(() => ID, 'The version that it restores.', NULLABLE)
  restoredFrom!: string | null;

  @ApiField(() => String, 'The subject of the key.')
  publishedBy!: string;
}

@ObjectType()
export class CorpusVersionPage extends PageOf(CorpusVersionView) {}

@ObjectType('CorpusDeletion')
export class ScopeDeletionView {
  @ApiField(() => String, 'The name of the scope.')
  scope!: string;

  @ApiField(() => Date, 'When it was deleted.')
  deletedAt!: Date;
}
