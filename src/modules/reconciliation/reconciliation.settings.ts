import { IsInt, Min } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class ReconciliationSettings {
  @Setting(
    'FOOTNOTE_OUTBOX_ESCALATE_MS',
    'How long a message may fail to reach Redis before operators are told.',
  )
  @IsInt()
  @Min(0)
  escalateAfterMs: number = 60_000;

  @Setting(
    'FOOTNOTE_OUTBOX_RETENTION_MS',
    'How long handled messages stay in the outbox, the inbox and the queues.',
  )
  @IsInt()
  @Min(0)
  keepMessagesMs: number = 3_600_000;
}
