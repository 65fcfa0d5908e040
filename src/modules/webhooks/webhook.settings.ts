import { ArrayMaxSize, Matches } from 'class-validator';
import { AreNetworks } from '../../common/settings/are-networks.js';
import { Setting } from '../../common/settings/setting.js';

export class WebhookSettings {
  @Setting(
    'FOOTNOTE_WEBHOOK_ALLOWED_NETWORKS',
    'Private or loopback networks that webhooks may be sent to, as CIDR ranges separated by commas.',
    'public addresses only',
  )
  @AreNetworks()
  allowedNetworks: string[] = [];

  @Setting(
    'FOOTNOTE_WEBHOOK_RETRY_SECONDS',
    'The wait before each further attempt of a delivery, separated by commas.',
  )
  @ArrayMaxSize(20)
  @Matches(/^\d{1,6}$/, { each: true, message: '$property must list whole numbers of seconds' })
  retrySeconds: string[] = ['5', '30', '300', '1800', '7200', '18000', '36000', '86400'];
}
