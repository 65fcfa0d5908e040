import { IsInt, Max, Min } from 'class-validator';
import { AreNetworks } from '../../../common/settings/are-networks.js';
import { Setting } from '../../../common/settings/setting.js';

export class ConnectorSettings {
  @Setting(
    'FOOTNOTE_SOURCE_ALLOWED_NETWORKS',
    'Private or loopback networks that sources may be fetched from, as CIDR ranges separated by commas.',
    'public addresses only',
  )
  @AreNetworks()
  allowedNetworks: string[] = [];

  @Setting('FOOTNOTE_SOURCE_MAX_DOCUMENTS', 'The most pages or files that one source may have.')
  @IsInt()
  @Min(1)
  @Max(50_000)
  maxDocuments: number = 20_000;

  @Setting('FOOTNOTE_SOURCE_MAX_MEBIBYTES', 'The most that one sync may download.')
  @IsInt()
  @Min(1)
  maxMebibytes: number = 2048;

  @Setting('FOOTNOTE_SOURCE_MAX_SECONDS', 'How long a sync may take to crawl or list its source.')
  @IsInt()
  @Min(1)
  @Max(86_400)
  maxSeconds: number = 3600;
}
