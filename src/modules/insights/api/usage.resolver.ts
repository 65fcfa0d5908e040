import { Args, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ScopePageArgs } from '../../corpus/index.js';
import { UsageService } from '../usage/usage.service.js';
import { PeriodArgs, RankingArgs } from './insights.inputs.js';
import { DocumentUsePage, TopQuestionPage, UsageView } from './usage.views.js';

@Resolver()
@Roles('curator')
export class UsageResolver {
  constructor(private readonly figures: UsageService) {}

  @Query(() => UsageView, { description: 'The answer rate and the ratings, day by day.' })
  usage(@Caller() caller: Principal, @Args() args: PeriodArgs): Promise<UsageView> {
    return this.figures.overTime(caller, args.scope, args);
  }

  @Query(() => TopQuestionPage, { description: 'The most asked first.' })
  topQuestions(@Caller() caller: Principal, @Args() args: RankingArgs): Promise<TopQuestionPage> {
    return this.figures.topQuestions(caller, args.scope, args);
  }

  @Query(() => DocumentUsePage, { description: 'The most cited first.' })
  citedPages(@Caller() caller: Principal, @Args() args: RankingArgs): Promise<DocumentUsePage> {
    return this.figures.citedPages(caller, args.scope, args);
  }

  @Query(() => DocumentUsePage, { description: 'The documents that no answer has cited.' })
  uncitedPages(@Caller() caller: Principal, @Args() args: ScopePageArgs): Promise<DocumentUsePage> {
    return this.figures.uncitedPages(caller, args.scope, args);
  }
}
