import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { FeedbackCasesService } from '../suites/feedback-cases.service.js';
import { AskedQuestionPath, FeedbackCaseInput } from './feedback-case.inputs.js';
import { SuiteView } from './suite.views.js';

@ApiTags('Insights')
@Controller('v1/corpora/:scope')
@Roles('curator')
export class FeedbackCasesController {
  constructor(private readonly cases: FeedbackCasesService) {}

  @Post('questions/:taskId/cases')
  @Operation('Turn a rated answer into a case of the suite `feedback`', SuiteView, 201)
  addFeedbackCase(
    @Caller() caller: Principal,
    @Param() { scope, taskId }: AskedQuestionPath,
    @Body() input: FeedbackCaseInput,
  ): Promise<SuiteView> {
    return this.cases.add(caller, scope, taskId, input);
  }
}
