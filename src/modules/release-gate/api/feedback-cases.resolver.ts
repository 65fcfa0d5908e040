import { Args, ID, Mutation, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { FeedbackCasesService } from '../suites/feedback-cases.service.js';
import { FeedbackCaseInput } from './feedback-case.inputs.js';
import { SuiteView } from './suite.views.js';

@Resolver()
@Roles('curator')
export class FeedbackCasesResolver {
  constructor(private readonly cases: FeedbackCasesService) {}

  @Mutation(() => SuiteView, {
    description: 'Turn a rated answer into a case of the suite `feedback`.',
  })
  addFeedbackCase(
    @Caller() caller: Principal,
    @Args('scope') scope: string,
    @Args('taskId', { type: () => ID }) taskId: string,
    @Args('input') input: FeedbackCaseInput,
  ): Promise<SuiteView> {
    return this.cases.add(caller, scope, taskId, input);
  }
}
