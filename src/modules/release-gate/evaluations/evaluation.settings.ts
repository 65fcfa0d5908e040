import { IsInt, Max, Min } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

export class EvaluationSettings {
  @Setting(
    'FOOTNOTE_EVALUATOR_TIMEOUT_MS',
    'How long evaluations may wait with no worker running any of their cases, before they block.',
  )
  @IsInt()
  @Min(500)
  @Max(86_400_000)
  timeoutMs: number = 120_000;

  @Setting(
    'FOOTNOTE_EVALUATION_RETENTION_DAYS',
    'How long evaluations and replays are kept. The results behind a decision are kept for good.',
  )
  @IsInt()
  @Min(1)
  @Max(36_500)
  retentionDays: number = 30;
}
