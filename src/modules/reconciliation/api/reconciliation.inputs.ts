import { ArgsType, InputType } from '@nestjs/graphql';
import { IsArray, IsIn, IsOptional, IsString } from 'class-validator';
import { ApiField, PageQuery } from '../../../common/api/index.js';
import type { Finding } from '../../../common/scan.js';

export const OUTCOMES: Finding['outcome'][] = ['repaired', 'pruned', 'escalated'];
const optional = { optional: true };

@InputType()
export class ReconcileInput {
  @ApiField(() => [String], 'The scans to run. By default, all.', optional)
  @IsOptional()
  @IsArray()
  @IsString({ each: true })
  scans?: string[] | null;
}

@ArgsType()
export class FindingQuery extends PageQuery {
  @ApiField(() => String, "Only this scan's findings.", optional)
  @IsOptional()
  @IsString()
  scan?: string | null;

  @ApiField(() => String, 'Only findings about this id.', optional)
  @IsOptional()
  @IsString()
  subject?: string | null;

  @ApiField(() => String, 'Only findings with this outcome.', { ...optional, values: OUTCOMES })
  @IsOptional()
  @IsIn(OUTCOMES)
  outcome?: Finding['outcome'] | null;
}
