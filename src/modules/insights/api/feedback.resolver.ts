import { Args, ID, Mutation, Resolver } from '@nestjs/graphql';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { FeedbackView } from '../../tasks/index.js';
import { FeedbackService } from '../feedback/feedback.service.js';
import { FeedbackInput } from './feedback.inputs.js';

@Resolver()
@Roles('asker')
export class FeedbackResolver {
  constructor(private readonly feedback: FeedbackService) {}

  @Mutation(() => FeedbackView, { description: 'Rate the report of a task that you asked.' })
  @OpenToVisitors()
  setFeedback(
    @Caller() caller: Principal,
    @Args('taskId', { type: () => ID }) taskId: string,
    @Args('input') input: FeedbackInput,
  ): Promise<FeedbackView> {
    return this.feedback.set(caller, taskId, input);
  }
}
