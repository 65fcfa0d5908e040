import { Setting } from '../../../common/settings/setting.js';

/** Other tools read these variables too, so they are checked only when the vault is on S3. */
export class S3Settings {
  @Setting('AWS_ENDPOINT_URL', 'An S3-compatible server for the vault.', 'Amazon S3')
  endpoint?: string;

  @Setting('AWS_REGION', "The region of the vault's bucket.")
  region: string = 'us-east-1';

  @Setting('AWS_ACCESS_KEY_ID', 'Needed for an `s3://` vault.')
  accessKeyId?: string;

  @Setting('AWS_SECRET_ACCESS_KEY', 'Needed for an `s3://` vault.')
  secretAccessKey?: string;

  @Setting('AWS_SESSION_TOKEN', 'For temporary S3 credentials.')
  sessionToken?: string;
}
