import { IsIn } from 'class-validator';
import { Setting } from '../settings/setting.js';

export class LogSettings {
  @Setting('FOOTNOTE_LOG_LEVEL', '`debug` (adds a line per request), `info`, `warn` or `error`.')
  @IsIn(['debug', 'info', 'warn', 'error', 'silent'])
  level: string = 'info';
}
