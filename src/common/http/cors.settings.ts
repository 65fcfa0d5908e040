import { Matches } from 'class-validator';
import { Setting } from '../settings/setting.js';

export class CorsSettings {
  @Setting(
    'FOOTNOTE_CORS_ORIGINS',
    'Origins whose pages may call the API from a browser, separated by commas, or `*` for any.',
    'none but its own',
  )
  @Matches(/^(\*|[a-z][a-z\d+.-]*:\/\/([a-z\d_.-]+|\[[\da-f:]+\])(:\d+)?)$/, {
    each: true,
    message: '$property must list origins like https://portal.example.com: lower case, no path',
  })
  origins: string[] = [];
}
