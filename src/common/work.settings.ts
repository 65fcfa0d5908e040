import { IsInt, Max, Min } from 'class-validator';
import { Setting } from './settings/setting.js';

export class WorkSettings {
  @Setting(
    'FOOTNOTE_LEASE_MS',
    'The lease of a run, renewed while it lives. An expired lease is found within one more.',
  )
  @IsInt()
  @Min(200)
  @Max(3_600_000)
  leaseMs: number = 15_000;

  @Setting('FOOTNOTE_CONCURRENCY', 'Runs at once in one worker.')
  @IsInt()
  @Min(1)
  @Max(1000)
  concurrency: number = 32;

  @Setting(
    'FOOTNOTE_DRAIN_MS',
    'How long a stopping worker lets runs finish before it hands them back. It exits within 5 s more.',
  )
  @IsInt()
  @Min(0)
  @Max(3_600_000)
  drainMs: number = 5000;
}
