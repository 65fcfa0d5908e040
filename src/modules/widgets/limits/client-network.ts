import ipaddr from 'ipaddr.js';

/**
 * What counts as one address. An IPv6 subscriber often has a whole /56 to choose from, and some
 * proxies add the client's port. All that cannot be read counts as one address too.
 */
export function clientNetwork(address: string): string {
  const bare = address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!ipaddr.isValid(bare)) return 'unknown';
  const parsed = ipaddr.process(bare);
  if (parsed.kind() === 'ipv4') return parsed.toString();
  return `${Buffer.from(parsed.toByteArray().slice(0, 7)).toString('hex')}/56`;
}
