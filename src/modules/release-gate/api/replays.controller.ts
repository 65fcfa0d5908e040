import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReplaysService } from '../replay/replays.service.js';
import { ReplayInput } from './replay.inputs.js';
import { ReplayView } from './replay.views.js';

@ApiTags('Evaluation')
@Controller('v1')
@Roles('asker')
export class ReplaysController {
  constructor(private readonly replays: ReplaysService) {}

  @Post('research-tasks/:taskId/replays')
  @Operation('Run a finished task again, with no side effect', ReplayView, 202)
  @ApiBody({ type: ReplayInput, required: false })
  replayResearchTask(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Body() input: ReplayInput,
  ): Promise<ReplayView> {
    return this.replays.create(caller, taskId, input);
  }

  @Get('replays/:replayId')
  @Operation('Read a replay beside its task', ReplayView)
  replay(@Caller() caller: Principal, @Param('replayId') replayId: string): Promise<ReplayView> {
    return this.replays.get(caller, replayId);
  }
}
