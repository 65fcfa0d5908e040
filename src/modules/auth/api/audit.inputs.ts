import { ArgsType } from '@nestjs/graphql';
import { IsOptional, IsString } from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';

@ArgsType()
export class AuditQuery extends PageQuery {
  @ApiField(() => String, 'Only this action, such as `key.revoked`.', OPTIONAL)
  @IsOptional()
  @IsString()
  action?: string | null;

  @ApiField(() => String, 'Only entries about this resource.', OPTIONAL)
  @IsOptional()
  @IsString()
  resource?: string | null;
}
