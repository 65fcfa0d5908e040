import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

@ObjectType('UsageCounts')
export class UsageCountsView {
  @ApiField(() => Int, 'Questions that got a report: the sum of the next three.')
  asked!: number;

  @ApiField(() => Int, 'Those with a confident or likely answer.')
  answered!: number;

  @ApiField(() => Int, 'Those with only the closest match.')
  doubtful!: number;

  @ApiField(() => Int, 'Those with no answer.')
  unanswered!: number;

  @ApiField(() => Float, '`answered` over `asked`. Null if nothing was asked.', NULLABLE)
  answerRate!: number | null;

  @ApiField(() => Int, 'Those rated helpful.')
  helpful!: number;

  @ApiField(() => Int, 'Those rated unhelpful.')
  unhelpful!: number;
}

@ObjectType('UsageDay')
export class UsageDayView extends UsageCountsView {
  @ApiField(() => String, 'In UTC, such as 2026-01-31.')
  day!: string;
}

@ObjectType('ScopeUsage')
export class UsageView {
  @ApiField(() => UsageCountsView, 'Over the whole period.')
  total!: UsageCountsView;

  @ApiField(() => [UsageDayView], 'Each day of it, oldest first.')
  days!: UsageDayView[];
}

@ObjectType('TopQuestion')
export class TopQuestionView extends UsageCountsView {
  @ApiField(() => String, 'Letter case, spacing and closing punctuation make no other question.')
  question!: string;
}

@ObjectType()
export class TopQuestionPage extends PageOf(TopQuestionView) {}

@ObjectType('DocumentUse')
export class DocumentUseView {
  @ApiField(() => ID, 'A live document of the scope.')
  documentId!: string;

  @ApiField(() => String, 'Its title.')
  title!: string;

  @ApiField(() => String, 'Its link.', NULLABLE)
  url!: string | null;

  @ApiField(() => Int, 'How many answers cited it.')
  citations!: number;
}

@ObjectType()
export class DocumentUsePage extends PageOf(DocumentUseView) {}
