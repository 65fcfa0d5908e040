import { ID } from '@nestjs/graphql';
import { IsOptional, IsString } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';

export class ActivationInput {
  @ApiField(() => ID, 'Refuse with 409 unless this is the active release.', { optional: true })
  @IsOptional()
  @IsString()
  expectedActiveReleaseId?: string | null;
}
