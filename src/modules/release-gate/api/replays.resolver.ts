import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReplaysService } from '../replay/replays.service.js';
import { ReplayInput } from './replay.inputs.js';
import { ReplayView } from './replay.views.js';

@Resolver()
@Roles('asker')
export class ReplaysResolver {
  constructor(private readonly replays: ReplaysService) {}

  @Mutation(() => ReplayView, { description: 'Runs a finished task again, with no side effect.' })
  replayResearchTask(
    @Caller() caller: Principal,
    @Args('taskId', { type: () => ID }) taskId: string,
    @Args('input', { nullable: true }) input: ReplayInput,
  ): Promise<ReplayView> {
    return this.replays.create(caller, taskId, input);
  }

  @Query(() => ReplayView, { description: 'Read a replay beside its task.' })
  replay(
    @Caller() caller: Principal,
    @Args('replayId', { type: () => ID }) replayId: string,
  ): Promise<ReplayView> {
    return this.replays.get(caller, replayId);
  }
}
