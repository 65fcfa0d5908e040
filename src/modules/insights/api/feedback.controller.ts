import { Body, Controller, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { FeedbackView } from '../../tasks/index.js';
import { FeedbackService } from '../feedback/feedback.service.js';
import { FeedbackInput } from './feedback.inputs.js';

@ApiTags('Insights')
@Controller('v1/research-tasks/:taskId/feedback')
@Roles('asker')
export class FeedbackController {
  constructor(private readonly feedback: FeedbackService) {}

  @Put()
  @Operation('Rate the report of a task that you asked', FeedbackView)
  @OpenToVisitors()
  setFeedback(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Body() input: FeedbackInput,
  ): Promise<FeedbackView> {
    return this.feedback.set(caller, taskId, input);
  }
}
