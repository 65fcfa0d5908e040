import { ArrayMaxSize, Matches, ValidateBy } from 'class-validator';
import ipaddr from 'ipaddr.js';
import { Setting } from '../../common/settings/setting.js';

const AreNetworks = () =>
  ValidateBy(
    { name: 'isNetwork', validator: { validate: (value: string) => ipaddr.isValidCIDR(value) } },
    { each: true, message: '$property must list networks such as 10.0.0.0/8 or 127.0.0.1/32' },
  );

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
