import { ArgsType, InputType } from '@nestjs/graphql';
import { IsArray, IsIn, IsOptional, IsString } from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import type { Finding } from '../../../common/scan.js';

export const OUTCOMES: Finding['outcome'][] = ['repaired', 'pruned', 'escalated'];

@InputType()
export class ReconcileInput {
  @ApiField(() => [String], 'The scans to run. By default, all.', OPTIONAL)
  @IsOptional()
  @IsArray()
  @IsString({ each: true })
  scans?: string[] | null;
}

@ArgsType()
export class FindingQuery extends PageQuery {
  @ApiField(() => String, "Only this scan's findings.", OPTIONAL)
  @IsOptional()
  @IsString()
  scan?: string | null;

  @ApiField(() => String, 'Only findings about this resource.', OPTIONAL)
  @IsOptional()
  @IsString()
  resource?: string | null;

  @ApiField(() => String, 'Only findings with this outcome.', { optional: true, values: OUTCOMES })
  @IsOptional()
  @IsIn(OUTCOMES)
  outcome?: Finding['outcome'] | null;
}
