import { IsInt, IsPositive, Max, Min } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class VisitorSettings {
  @Setting('FOOTNOTE_VISITOR_TOKEN_SECONDS', "How long a visitor's token lasts.")
  @IsInt()
  @Min(1)
  @Max(86_400)
  tokenSeconds: number = 7200;

  @Setting(
    'FOOTNOTE_VISITOR_RETENTION_DAYS',
    "Days after which a visitor's question is deleted, with its answer and feedback.",
  )
  @IsPositive()
  @Max(3650)
  retentionDays: number = 30;
}
