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
}
