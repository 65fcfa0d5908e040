import { ID, InputType } from '@nestjs/graphql';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { OptionalText } from './validators.js';

@InputType('ReplayResearchTaskInput')
export class ReplayInput {
  @ApiField(() => ID, "For operators: a release to try in place of the task's own.", OPTIONAL)
  @OptionalText(100)
  releaseId?: string | null;
}
