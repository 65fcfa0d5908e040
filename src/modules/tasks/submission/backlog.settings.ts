import { IsInt, Min } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

export class BacklogSettings {
  @Setting(
    'FOOTNOTE_BACKLOG_LIMIT',
    'Queued tasks at which new ones are refused, except from a caller who has none waiting.',
  )
  @IsInt()
  @Min(1)
  limit: number = 10_000;
}
