import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';

type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** The only part of IPv6 that is handed out for public use. */
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** Azure serves each machine's own configuration here, at an address from the public range. */
const AZURE_HOST = ipaddr.parseCIDR('168.63.129.16/32');

export class RefusedAddress extends Error {}

/** Whether an IP address is public, or is in one of the allowed private networks. */
export function mayReach(address: string, allowedNetworks: string[]): boolean {
  const ip = ipaddr.process(address);
  const isIn = ([network, bits]: typeof GLOBAL_UNICAST) =>
    ip.kind() === network.kind() && ip.match(network, bits);
  const isPublic =
    ip.range() === 'unicast' && (ip.kind() === 'ipv4' ? !isIn(AZURE_HOST) : isIn(GLOBAL_UNICAST));
  return isPublic || allowedNetworks.some((network) => isIn(ipaddr.parseCIDR(network)));
}

/**
 * Guards against server-side request forgery: a URL from a user may not lead to a private address.
 */
export class AddressGuard {
  constructor(
    private readonly allowedNetworks: string[],
    private readonly resolve: Resolve = (hostname) => lookup(hostname, { all: true }),
  ) {}

  /**
   * Resolves and checks a host. Connect only to these addresses, since a second lookup may give
   * others.
   */
  async addressesOf({ hostname }: Pick<URL, 'hostname'>): Promise<LookupAddress[]> {
    const addresses = await this.resolve(hostname.replace(/^\[|\]$/g, ''));
    if (addresses.every(({ address }) => mayReach(address, this.allowedNetworks))) return addresses;
    throw new RefusedAddress();
  }
}
