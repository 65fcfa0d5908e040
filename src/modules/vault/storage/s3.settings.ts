import { IsNotEmpty, IsOptional, Matches } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

const NEEDED = { message: '$property is needed for an s3:// vault' };

/** Read only when the vault is on S3. */
export class S3Settings {
  @Setting('AWS_ENDPOINT_URL', 'An S3-compatible server for the vault.', 'Amazon S3')
  @IsOptional()
  @Matches(/^https?:\/\/[^@]+$/, { message: '$property must look like https://host:port' })
  endpoint?: string;

  @Setting('AWS_REGION', "The region of the vault's bucket.")
  @Matches(/^[\w-]+$/, { message: '$property must look like eu-west-1' })
  region: string = 'us-east-1';

  @Setting('AWS_ACCESS_KEY_ID', 'Needed for an `s3://` vault.')
  @IsNotEmpty(NEEDED)
  accessKeyId!: string;

  @Setting('AWS_SECRET_ACCESS_KEY', 'Needed for an `s3://` vault.')
  @IsNotEmpty(NEEDED)
  secretAccessKey!: string;

  @Setting('AWS_SESSION_TOKEN', 'For temporary S3 credentials.')
  sessionToken?: string;
}
