import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { CitationView } from '../../corpus/index.js';
import { FeedbackView } from '../../tasks/index.js';
import {
  GAP_STATUSES,
  type GapStatus,
  type Outcome,
  OUTCOMES,
} from '../questions/question-rows.js';

@ObjectType('Gap')
export class GapView {
  @ApiField(() => ID, 'The id of the gap.')
  gapId!: string;

  @ApiField(() => String, 'Where these of its questions stand.', { values: GAP_STATUSES })
  status!: GapStatus;

  @ApiField(() => Int, 'How often it was asked, in any wording.')
  count!: number;

  @ApiField(() => [String], 'Up to ten wordings, the most asked first.')
  questions!: string[];

  @ApiField(() => Int, 'How many of the askings got no answer.')
  unanswered!: number;

  @ApiField(() => Int, 'How many got only the closest match.')
  doubtful!: number;

  @ApiField(() => Int, 'How many were rated unhelpful, whatever they got.')
  unhelpful!: number;

  @ApiField(() => CitationView, 'The closest passage of the scope when it was asked.', NULLABLE)
  nearestSection!: CitationView | null;

  @ApiField(() => Date, 'When it was first asked.')
  firstAskedAt!: Date;

  @ApiField(() => Date, 'When it was last asked.')
  lastAskedAt!: Date;
}

@ObjectType()
export class GapPage extends PageOf(GapView) {}

@ObjectType('GapAnswer')
export class GapAnswerView {
  @ApiField(() => ID, 'The new document.')
  documentId!: string;

  @ApiField(() => ID, 'Names its content.')
  documentVersion!: string;

  @ApiField(() => ID, 'The version that holds it. A gate may hold that back.', NULLABLE)
  corpusVersion!: string | null;

  @ApiField(() => [String], 'The groups that may read it. Empty if it is open to the project.')
  acl!: string[];

  @ApiField(() => [String], 'What was masked or could not be read, in sentences.')
  warnings!: string[];
}

@ObjectType('AskedQuestion')
export class AskedQuestionView {
  @ApiField(() => ID, 'The task that asked it.')
  taskId!: string;

  @ApiField(() => String, 'What was asked.')
  question!: string;

  @ApiField(() => String, '`doubtful` is a closest match.', { values: OUTCOMES })
  outcome!: Outcome;

  @ApiField(() => String, 'The answer that it got, as plain text.', NULLABLE)
  answer!: string | null;

  @ApiField(() => FeedbackView, 'What its asker thought of that.', NULLABLE)
  feedback!: FeedbackView | null;

  @ApiField(() => ID, 'The gap that it belongs to.', NULLABLE)
  gapId!: string | null;

  @ApiField(() => Date, 'When it was asked.')
  askedAt!: Date;
}

@ObjectType()
export class AskedQuestionPage extends PageOf(AskedQuestionView) {}
