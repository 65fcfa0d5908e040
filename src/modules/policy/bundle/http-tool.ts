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
import { Amount, Names, Whole } from './bundle-fields.js';
import type { JsonSchema } from './json-schema.js';

/** A dialled address never carries a credential: that is what `secret` is for. */
export const IsAddress = () =>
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

  @IsAddress()
  url!: string;

  /** Asked at `{statusUrl}/{token}` what became of a call that gave no answer. */
  @IsOptional()
  @IsAddress()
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
  @Names()
  untrustedInputs: string[] = [];

  @IsObject()
  inputSchema!: JsonSchema;

  @IsObject()
  outputSchema: JsonSchema = {};

  /** A schema that `{ input, output }` must fit after the call. It may use `$data` references. */
  @IsObject()
  postcondition: JsonSchema = {};

  @Whole(100, 10 * MINUTE)
  timeoutMs: number = 30 * SECOND;

  @Whole(2, 1024 * 1024)
  maxInputBytes: number = 16 * 1024;

  @Whole(2, 1024 * 1024)
  maxOutputBytes: number = 64 * 1024;

  @Amount()
  costPerCall: number = 0;
}
