import { ID, Int, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import {
  type Decision,
  DECISIONS,
  EFFECT_OUTCOMES,
  type EffectOutcome,
  HANDOFF_STATUSES,
  type HandoffStatus,
  REASON_CODES,
  type ReasonCode,
} from '../handoff-rules.js';

@ObjectType('EvidenceRef')
class EvidenceRefView {
  @ApiField(() => String, 'The scope of the document.')
  scope!: string;

  @ApiField(() => ID, 'The document.')
  documentId!: string;

  @ApiField(() => ID, 'The version whose stored text the offsets point into.')
  documentVersion!: string;

  @ApiField(() => ID, 'The chunk that the passage begins in.')
  chunkId!: string;

  @ApiField(() => Int, 'In code points.')
  startOffset!: number;

  @ApiField(() => Int, 'In code points, exclusive.')
  endOffset!: number;
}

@ObjectType('PendingAction')
class PendingActionView {
  @ApiField(() => String, 'The tool to be called.')
  tool!: string;

  @ApiField(() => GraphQLJSON, 'Exactly what it would be sent. Null if withheld.', NULLABLE)
  input!: unknown;

  @ApiField(() => String, 'The hash of tool and input that an approval is bound to.')
  callSha256!: string;
}

@ObjectType('UnknownEffect')
class UnknownEffectView {
  @ApiField(() => String, 'The `Idempotency-Key` that the tool was sent.')
  token!: string;

  @ApiField(() => String, 'The tool that was called.')
  tool!: string;

  @ApiField(() => String, 'Its version in the registry.')
  toolVersion!: string;

  @ApiField(() => String, 'Why the outcome is not known. Null if the worker died.', NULLABLE)
  code!: string | null;

  @ApiField(() => Date, 'When the intent was recorded.')
  startedAt!: Date;
}

@ObjectType('Handoff')
export class HandoffView {
  @ApiField(() => ID, 'One wait of one task.')
  handoffId!: string;

  @ApiField(() => ID, 'The task that waits.')
  taskId!: string;

  @ApiField(() => ID, 'The run that stopped.')
  runId!: string;

  @ApiField(() => Int, 'The version of the task that a decision must name.')
  stateVersion!: number;

  @ApiField(() => String, '`closed` means that the wait ended with no decision.', {
    values: HANDOFF_STATUSES,
  })
  status!: HandoffStatus;

  @ApiField(() => String, 'Why a person is needed.', { values: REASON_CODES })
  reasonCode!: ReasonCode;

  @ApiField(() => String, 'The question.')
  userGoal!: string;

  @ApiField(() => String, 'Who asked it.')
  subject!: string;

  @ApiField(() => [String], 'The scopes that it was asked of.')
  scopes!: string[];

  @ApiField(() => [EvidenceRefView], 'The passages that the run had, of those that you may read.')
  trustedEvidenceRefs!: EvidenceRefView[];

  @ApiField(() => PendingActionView, 'The call in question.', NULLABLE)
  pendingAction!: PendingActionView | null;

  @ApiField(() => [UnknownEffectView], 'Calls that may or may not have taken effect.')
  unknownEffects!: UnknownEffectView[];

  @ApiField(() => Boolean, 'Whether the task saw a document that you may not read.')
  withheld!: boolean;

  @ApiField(() => [String], 'What you may decide now.', { values: DECISIONS })
  allowedDecisions!: Decision[];

  @ApiField(() => String, 'Who the policy expects to decide.')
  owner!: string;

  @ApiField(() => Date, 'When the wait began.')
  createdAt!: Date;

  @ApiField(() => Date, 'When it becomes overdue. It can still be decided after that.')
  expiresAt!: Date;

  @ApiField(() => Date, 'When it was reported as overdue.', NULLABLE)
  escalatedAt!: Date | null;

  @ApiField(() => Date, 'When the wait ended.', NULLABLE)
  closedAt!: Date | null;

  @ApiField(() => String, 'What was decided.', { nullable: true, values: DECISIONS })
  decision!: Decision | null;

  @ApiField(() => String, 'What the reviewer found.', { nullable: true, values: EFFECT_OUTCOMES })
  effectOutcome!: EffectOutcome | null;

  @ApiField(() => String, 'Who decided.', NULLABLE)
  decidedBy!: string | null;

  @ApiField(() => String, 'What the reviewer wrote. Null if withheld.', NULLABLE)
  comment!: string | null;
}

@ObjectType('Rejection')
export class RejectionView {
  @ApiField(
    () => String,
    "The reviewer's comment, if it was shared and you may read all that the task saw.",
    NULLABLE,
  )
  comment!: string | null;
}

@ObjectType()
export class HandoffPage extends PageOf(HandoffView) {}
