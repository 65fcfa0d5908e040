import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE } from '../../../common/api/index.js';

@ObjectType('SearchTerm')
export class SearchTermView {
  @ApiField(() => String, 'As it is indexed: a stem, an identifier or Chinese characters.')
  term!: string;

  @ApiField(() => Float, "Its share of the query's weight, from 0 to 1.")
  weight!: number;

  @ApiField(() => Int, 'How many chunks that the caller may read hold it.')
  chunks!: number;

  @ApiField(() => String, 'The word as written, if it was taken for a typo.', NULLABLE)
  correctedFrom!: string | null;

  @ApiField(() => [String], 'Terms that count for it, at a lower weight.')
  synonyms!: string[];
}

@ObjectType('RankingFactor')
export class RankingFactorView {
  @ApiField(() => String, "One of the ranker's features. Names may change with the ranker.")
  name!: string;

  @ApiField(() => Float, 'Its value for this passage.')
  value!: number;

  @ApiField(() => Float, 'What it adds to the log-odds, against the average candidate.')
  contribution!: number;
}

@ObjectType('PassageExplanation')
export class PassageExplanationView {
  @ApiField(() => Int, "Its chunk's place after the first stage, from 1.")
  firstStageRank!: number;

  @ApiField(() => Float, "Its chunk's BM25F score.")
  firstStageScore!: number;

  @ApiField(() => [String], 'Terms of the query that it holds.')
  matchedTerms!: string[];

  @ApiField(() => [String], 'Further terms that its term, header, headings or title hold.')
  contextTerms!: string[];

  @ApiField(() => [String], 'Further terms that only a synonym matches.')
  synonymTerms!: string[];

  @ApiField(
    () => Float,
    'How near its chunk is by meaning, in standard deviations above the average chunk.',
    NULLABLE,
  )
  nearness!: number | null;

  @ApiField(() => Float, "The pair scorer's log-odds for its chunk, if it was scored.", NULLABLE)
  relevance!: number | null;

  @ApiField(() => [RankingFactorView], 'What moved it most, the largest first.')
  factors!: RankingFactorView[];
}
