import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { GapAnswersService } from '../curation/gap-answers.service.js';
import { GapDismissalsService } from '../curation/gap-dismissals.service.js';
import { GapListService } from '../gaps/gap-list.service.js';
import { QuestionListService } from '../questions/question-list.service.js';
import { AskedQuestionPage, GapAnswerView, GapPage, GapView } from './gap.views.js';
import { AnswerGapInput, AskedQuestionArgs, GapArgs, GapPath } from './insights.inputs.js';

@Resolver()
@Roles('curator')
export class GapsResolver {
  constructor(
    private readonly gapList: GapListService,
    private readonly questions: QuestionListService,
    private readonly dismissals: GapDismissalsService,
    private readonly answers: GapAnswersService,
  ) {}

  @Query(() => GapPage, { description: 'What the documents fail to answer, most asked first.' })
  gaps(@Caller() caller: Principal, @Args() args: GapArgs): Promise<GapPage> {
    return this.gapList.list(caller, args.scope, args);
  }

  @Query(() => AskedQuestionPage, { description: 'Newest first, without their askers.' })
  askedQuestions(
    @Caller() caller: Principal,
    @Args() args: AskedQuestionArgs,
  ): Promise<AskedQuestionPage> {
    return this.questions.list(caller, args.scope, args);
  }

  @Mutation(() => GapView, { description: 'Dismiss a gap, and later askings of it.' })
  dismissGap(@Caller() caller: Principal, @Args() { scope, gapId }: GapPath): Promise<GapView> {
    return this.dismissals.set(caller, scope, gapId, 'dismissed');
  }

  @Mutation(() => GapView, { description: 'Reopen a dismissed gap.' })
  reopenGap(@Caller() caller: Principal, @Args() { scope, gapId }: GapPath): Promise<GapView> {
    return this.dismissals.set(caller, scope, gapId, 'open');
  }

  @Mutation(() => GapAnswerView, { description: 'Publish the missing answer as a document.' })
  answerGap(
    @Caller() caller: Principal,
    @Args('scope') scope: string,
    @Args('gapId', { type: () => ID }) gapId: string,
    @Args('input') input: AnswerGapInput,
  ): Promise<GapAnswerView> {
    return this.answers.write(caller, scope, gapId, input);
  }
}
