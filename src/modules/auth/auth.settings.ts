import { IsInt, IsOptional, Matches, Min, MinLength } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class AuthSettings {
  @Setting(
    'FOOTNOTE_ADMIN_KEY',
    'Key of the first operator, who is also admin of the project `default`. 24 or more characters.',
    'generated once into the data directory',
  )
  @IsOptional()
  @MinLength(24)
  @Matches(/^[!-~]+$/, { message: '$property must be printable ASCII without spaces' })
  adminKey?: string;

  @Setting('FOOTNOTE_RATE_LIMIT', "Requests a second for one key. Operators' keys are exempt.")
  @IsInt()
  @Min(1)
  rateLimit: number = 200;
}
