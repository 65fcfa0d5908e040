import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { CitationView } from '../../corpus/index.js';
import { ScopeVersionView } from '../../tasks/index.js';
import type { CitationFreshness, Freshness } from '../freshness-checker.js';
import { CITATION_STATES, type CitationState } from '../trace-quote.js';

@ObjectType('CitationFreshness')
class CitationFreshnessView implements CitationFreshness {
  @ApiField(() => ID, 'The claim that the citation belongs to.')
  claimId!: string;

  @ApiField(() => String, 'The last two make the report stale.', { values: CITATION_STATES })
  state!: CitationState;

  @ApiField(() => CitationView, 'The passage as the report cites it.')
  before!: CitationView;

  @ApiField(() => CitationView, 'The passage in the live version. Null if it is gone.', NULLABLE)
  after!: CitationView | null;
}

@ObjectType('Freshness')
export class FreshnessView implements Freshness {
  @ApiField(() => Boolean, 'Whether any cited text has changed or gone.')
  stale!: boolean;

  @ApiField(() => ID, 'Names the set of versions that the report was compared with.')
  corpusVersion!: string;

  @ApiField(() => [ScopeVersionView], 'Those versions.')
  corpora!: ScopeVersionView[];

  @ApiField(() => [CitationFreshnessView], "One for each citation, in the report's order.")
  citations!: CitationFreshnessView[];
}

@ObjectType('StaleReport')
export class StaleReportView {
  @ApiField(() => ID, 'The task whose report is stale.')
  taskId!: string;

  @ApiField(() => String, 'What it asked.')
  question!: string;

  @ApiField(() => String, 'Who asked.')
  subject!: string;

  @ApiField(() => Date, 'When it was found to be stale.')
  staleSince!: Date;

  @ApiField(() => FreshnessView, 'What has changed.')
  freshness!: FreshnessView;
}

@ObjectType()
export class StaleReportPage extends PageOf(StaleReportView) {}
