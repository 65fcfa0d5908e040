import {
  IsBoolean,
  IsIn,
  IsObject,
  IsOptional,
  IsString,
  IsUrl,
  Length,
  Matches,
} from 'class-validator';
import { MINUTE, SECOND } from '../../../common/durations.js';
import { IsNonNegative, IsNameList, IntBetween } from './bundle-fields.js';
import type { JsonSchema } from './json-schema.js';

/** Accepts a URL for the service to call. It may carry no credential: a tool's goes in `secret`. */
export const IsServiceUrl = () =>
  IsUrl(
    {
      protocols: ['http', 'https'],
      require_protocol: true,
      require_tld: false,
      allow_underscores: true,
      allow_query_components: false,
      allow_fragments: false,
      disallow_auth: true,
    },
    { message: '$property must be an http or https URL with no password, query or fragment' },
  );

/** An entry of the tool registry. Every default is the cautious choice. */
export class HttpTool {
  @Matches(/^[a-z][a-z\d_.-]{0,59}$/)
  name!: string;

  /** It is sent as a header. */
  @Matches(/^[ -~]{1,50}$/, { message: '$property must be 1 to 50 printable ASCII characters' })
  @IsString()
  version!: string;

  @Length(1, 1000)
  description!: string;

  @Length(1, 200)
  capability!: string;

  @IsServiceUrl()
  url!: string;

  /** After a call that got no reply, its outcome is looked up at `{statusUrl}/{token}`. */
  @IsOptional()
  @IsServiceUrl()
  statusUrl: string | null = null;

  /** The variable that holds the tool's bearer token. */
  @IsOptional()
  @Matches(/^FOOTNOTE_SECRET_[A-Z\d_]+$/, {
    message: '$property must be the name of a FOOTNOTE_SECRET_* variable, never its value',
  })
  secret: string | null = null;

  /** False only for a tool that changes nothing, and so may be called again. */
  @IsBoolean()
  effectful: boolean = true;

  @IsBoolean()
  needsConfirmation: boolean = true;

  /** Whether it may be called once the run has seen a document with an access list. */
  @IsIn(['open', 'restricted'])
  clearance: 'open' | 'restricted' = 'open';

  /** Without confirmation, every other input must come from the asker or from the schema. */
  @IsNameList()
  untrustedInputs: string[] = [];

  @IsObject()
  inputSchema!: JsonSchema;

  @IsObject()
  outputSchema: JsonSchema = {};

  /** A schema that `{ input, output }` must fit after the call. It may use `$data` references. */
  @IsObject()
  postcondition: JsonSchema = {};

  @IntBetween(100, 10 * MINUTE)
  timeoutMs: number = 30 * SECOND;

  @IntBetween(2, 1024 * 1024)
  maxInputBytes: number = 16 * 1024;

  @IntBetween(2, 1024 * 1024)
  maxOutputBytes: number = 64 * 1024;

  @IsNonNegative()
  costPerCall: number = 0;
}
