import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ScopePath } from '../../corpus/index.js';
import { GapAnswersService } from '../curation/gap-answers.service.js';
import { GapDismissalsService } from '../curation/gap-dismissals.service.js';
import { GapListService } from '../gaps/gap-list.service.js';
import { QuestionListService } from '../questions/question-list.service.js';
import { AskedQuestionPage, GapAnswerView, GapPage, GapView } from './gap.views.js';
import { AnswerGapInput, AskedQuestionQuery, GapPath, GapQuery } from './insights.inputs.js';

@ApiTags('Insights')
@Controller('v1/corpora/:scope')
@Roles('curator')
export class GapsController {
  constructor(
    private readonly gapList: GapListService,
    private readonly questions: QuestionListService,
    private readonly dismissals: GapDismissalsService,
    private readonly answers: GapAnswersService,
  ) {}

  @Get('gaps')
  @Operation('List what the documents fail to answer, most asked first', GapPage)
  gaps(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: GapQuery,
  ): Promise<GapPage> {
    return this.gapList.list(caller, scope, query);
  }

  @Put('gaps/:gapId/dismissal')
  @Operation('Dismiss a gap, and later askings of it', GapView)
  dismissGap(@Caller() caller: Principal, @Param() { scope, gapId }: GapPath): Promise<GapView> {
    return this.dismissals.set(caller, scope, gapId, 'dismissed');
  }

  @Delete('gaps/:gapId/dismissal')
  @Operation('Reopen a dismissed gap', GapView)
  reopenGap(@Caller() caller: Principal, @Param() { scope, gapId }: GapPath): Promise<GapView> {
    return this.dismissals.set(caller, scope, gapId, 'open');
  }

  @Post('gaps/:gapId/answers')
  @Operation('Publish the missing answer as a document', GapAnswerView, 201)
  answerGap(
    @Caller() caller: Principal,
    @Param() { scope, gapId }: GapPath,
    @Body() input: AnswerGapInput,
  ): Promise<GapAnswerView> {
    return this.answers.write(caller, scope, gapId, input);
  }

  @Get('questions')
  @Operation('List the questions asked, newest first, without their askers', AskedQuestionPage)
  askedQuestions(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: AskedQuestionQuery,
  ): Promise<AskedQuestionPage> {
    return this.questions.list(caller, scope, query);
  }
}
