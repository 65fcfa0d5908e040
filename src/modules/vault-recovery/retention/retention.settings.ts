import { IsOptional, IsPositive, Max } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

export class RetentionSettings {
  @Setting(
    'FOOTNOTE_TASK_RETENTION_DAYS',
    'Days after which an ended task leaves the database, if the vault has its report.',
    'tasks are kept',
  )
  @IsOptional()
  @IsPositive()
  @Max(36_500)
  days?: number;
}
