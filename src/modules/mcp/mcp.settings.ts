import { IsOptional, Matches } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class McpSettings {
  @Setting(
    'FOOTNOTE_PUBLIC_URL',
    'The origin that MCP clients connect to, behind a proxy.',
    "as each request's `Host` and `X-Forwarded-Proto` say",
  )
  @IsOptional()
  @Matches(/^https?:\/\/([a-z\d_.-]+|\[[\da-f:]+\])(:\d+)?\/?$/, {
    message: '$property must be an origin like https://footnote.example.com: lower case, no path',
  })
  publicUrl?: string;
}
