import { ArgsType } from '@nestjs/graphql';
import { IsOptional, IsString } from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';

@ArgsType()
export class StaleReportQuery extends PageQuery {
  @ApiField(() => String, 'Only reports over this scope.', OPTIONAL)
  @IsOptional()
  @IsString()
  scope?: string | null;
}
