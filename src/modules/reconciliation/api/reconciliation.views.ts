import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, PageOf } from '../../../common/api/index.js';
import type { Finding } from '../../../common/scan.js';
import { OUTCOMES } from './reconciliation.inputs.js';

@ObjectType('ScanFinding')
class FindingView implements Finding {
  @ApiField(() => String, 'The id of what was found, or the name of a collection.')
  resource!: string;

  @ApiField(() => String, '`escalated` means that a person must look.', { values: OUTCOMES })
  outcome!: Finding['outcome'];

  @ApiField(() => String, 'What was found and done.')
  detail!: string;
}

@ObjectType('Finding')
class RecordedFindingView extends FindingView {
  @ApiField(() => ID, 'The id of the finding.')
  findingId!: string;

  @ApiField(() => String, 'The scan that found it.')
  scan!: string;

  @ApiField(() => Date, 'When it was first found.')
  firstSeenAt!: Date;

  @ApiField(() => Date, 'When it was last found.')
  lastSeenAt!: Date;
}

@ObjectType()
export class FindingPage extends PageOf(RecordedFindingView) {}

@ObjectType('ScanResult')
class ScanResultView {
  @ApiField(() => String, 'The scan.')
  name!: string;

  @ApiField(() => Boolean, "If not, the service's log has the cause.")
  succeeded!: boolean;

  @ApiField(() => Int, 'How long it took.')
  ms!: number;

  @ApiField(() => [FindingView], 'What this pass found.')
  findings!: FindingView[];
}

@ObjectType('ReconciliationPass')
export class PassView {
  @ApiField(() => [ScanResultView], 'One for each scan that ran.')
  scans!: ScanResultView[];
}
