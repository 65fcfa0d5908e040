import { Setting } from '../../../common/settings/setting.js';

/** Other tools read these variables too, so they are validated only when the vault is on S3. */
export class S3Settings {
  @Setting('AWS_ENDPOINT_URL', 'An S3-compatible server for the vault.', 'Amazon S3')
  endpoint?: string;

  @Setting(
    'AWS_ENDPOINT_URL_S3',
    'An S3-compatible server, where other AWS services have another.',
    '`AWS_ENDPOINT_URL`',
  )
  s3Endpoint?: string;

  @Setting(
    'AWS_CA_BUNDLE',
    "A file with the authority of the S3 server's certificate.",
    "Node's authorities",
  )
  caBundle?: string;

  @Setting(
    'AWS_REGION',
    "The region of the vault's bucket.",
    "`AWS_DEFAULT_REGION`, the profile's, or `us-east-1`",
  )
  region: string = 'us-east-1';

  @Setting(
    'AWS_ACCESS_KEY_ID',
    'A key for an `s3://` vault.',
    "a profile, a web identity or the machine's role",
  )
  accessKeyId?: string;

  @Setting('AWS_SECRET_ACCESS_KEY', 'The secret of the S3 access key.')
  secretAccessKey?: string;

  @Setting('AWS_SESSION_TOKEN', 'For temporary S3 credentials.')
  sessionToken?: string;
}
