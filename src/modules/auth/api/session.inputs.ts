import { IsString, MaxLength } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';

export class CreateSessionInput {
  @ApiField(() => String, 'The token of a sign-in link.')
  @IsString()
  @MaxLength(255)
  token!: string;
}
