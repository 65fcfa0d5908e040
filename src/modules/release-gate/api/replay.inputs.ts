import { ID, InputType } from '@nestjs/graphql';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { MayBeText } from './rules.js';

@InputType('ReplayResearchTaskInput')
export class ReplayInput {
  @ApiField(() => ID, "For operators: a release to try in place of the task's own.", OPTIONAL)
  @MayBeText(100)
  releaseId?: string | null;
}
