import { IsInt, IsString, Max, Min, ValidateBy } from 'class-validator';
import ipaddr from 'ipaddr.js';
import { Setting } from '../common/settings/setting.js';

/** A range of all addresses would let any client name its own. */
const isProxyRange = (value: string) => ipaddr.isValidCIDR(value) && !/\/0+$/.test(value);

export class ServerSettings {
  @Setting('HOST', 'The address to listen on.')
  @IsString()
  host: string = '127.0.0.1';

  @Setting('PORT', 'The port to listen on. 0 picks a free one.')
  @IsInt()
  @Min(0)
  @Max(65_535)
  port: number = 3000;

  @Setting(
    'FOOTNOTE_TRUSTED_PROXIES',
    "The proxies whose `X-Forwarded-For` gives a visitor's address, as CIDR ranges separated by commas.",
    'the header is ignored',
  )
  @ValidateBy(
    { name: 'isProxyRange', validator: { validate: isProxyRange } },
    { each: true, message: '$property must list networks such as 10.0.0.0/8 or 127.0.0.1/32' },
  )
  trustedProxies: string[] = [];
}
