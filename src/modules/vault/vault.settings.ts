import { IsInt, IsOptional, IsPositive, Matches, Max, Min, MinLength } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export const MIN_KEY_LENGTH = 24;

export class VaultSettings {
  @Setting(
    'FOOTNOTE_VAULT_URL',
    'The vault: `file:///path` or `s3://bucket/prefix`. Make it with `footnote vault init`.',
    '`vault/` in the data directory, made at first start',
  )
  @IsOptional()
  @Matches(/^(file:\/\/(localhost)?\/.+|s3:\/\/[a-z\d][\w.-]*(\/[^?#%]*)?)$/, {
    message: '$property must look like file:///absolute/path or s3://bucket/prefix',
  })
  url?: string;

  @Setting(
    'FOOTNOTE_VAULT_KEY',
    `The vault's master key: ${MIN_KEY_LENGTH} or more random characters.`,
    'generated once into the data directory',
  )
  @IsOptional()
  @MinLength(MIN_KEY_LENGTH)
  key?: string;

  @Setting(
    'FOOTNOTE_VAULT_RETENTION_DAYS',
    'Days for which a new report stays in the vault even if it is withdrawn.',
  )
  @IsInt()
  @Min(0)
  @Max(36_500)
  retentionDays: number = 0;

  @Setting('FOOTNOTE_VAULT_SCRUB_HOURS', 'Hours after which an archived report is verified again.')
  @IsPositive()
  @Max(8760)
  scrubHours: number = 168;

  @Setting('FOOTNOTE_ENVIRONMENT', "This installation's name in the vault's manifests.")
  @Matches(/^[\w.-]{1,64}$/, {
    message: '$property must be 1 to 64 letters, digits, ".", "_" or "-"',
  })
  environment: string = 'default';
}
