import { availableParallelism, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { IsIn, IsInt, IsOptional, IsUrl, Matches, Max, Min } from 'class-validator';
import envPaths from 'env-paths';
import { Setting } from '../../../common/settings/setting.js';
import { type Device, DEVICES } from './inference/device.js';

/** Models of this size gain little from more. */
const MAX_THREADS = 8;
/** A second copy of all the default models takes up to 2 GB. */
const GIGABYTES_FOR_TWO_COPIES = 7;

/** With no limit on its container, a process is told 0, or a number far above the machine's. */
function gigabytesOfMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity) / 1e9;
}

export class BuiltInSettings {
  @Setting(
    'FOOTNOTE_MODEL_DIR',
    'Where built-in models are kept. Processes and installations may share it.',
    "`footnote/models` in the user's cache directory",
  )
  chosenDirectory?: string;

  @Setting(
    'FOOTNOTE_MODEL_THREADS',
    'Cores that the built-in models of one process may use.',
    `all, up to ${MAX_THREADS}`,
  )
  @IsInt()
  @Min(1)
  @Max(64)
  threads: number = Math.min(availableParallelism(), MAX_THREADS);

  @Setting(
    'FOOTNOTE_MODEL_COPIES',
    'Copies of each built-in model that share the cores. More are faster, and take more memory.',
    `2, or 1 with under ${GIGABYTES_FOR_TWO_COPIES} GB of memory`,
  )
  @IsInt()
  @Min(1)
  @Max(64)
  copies: number = gigabytesOfMemory() < GIGABYTES_FOR_TWO_COPIES ? 1 : 2;

  @Setting(
    'FOOTNOTE_MODEL_DEVICE',
    'Where built-in models run: `cpu`, or `cuda` or `coreml`, which are untested.',
  )
  @IsIn(DEVICES)
  device: Device = 'cpu';

  @Setting('HF_ENDPOINT', 'The hub that built-in models are downloaded from.')
  @IsUrl(
    {
      protocols: ['http', 'https'],
      require_protocol: true,
      require_tld: false,
      allow_underscores: true,
      disallow_auth: true,
    },
    { message: '$property must be an http or https URL with no password' },
  )
  hubUrl: string = 'https://huggingface.co';

  @Setting('HF_TOKEN', 'Bearer token for that hub.', 'none is sent')
  @IsOptional()
  @Matches(/^[!-~]+$/, { message: '$property must be printable ASCII with no spaces' })
  hubToken?: string;

  get directory(): string {
    return resolve(
      this.chosenDirectory ?? join(envPaths('footnote', { suffix: '' }).cache, 'models'),
    );
  }
}
