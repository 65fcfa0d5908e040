import ipaddr from 'ipaddr.js';

/**
 * Returns the network that a client is rate-limited under: its IPv4 address, or its IPv6 /56, since
 * one subscriber often has a whole /56. A port that a proxy added is dropped, and all unparsable
 * addresses share one key.
 */
export function clientNetwork(address: string): string {
  const bare = address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!ipaddr.isValid(bare)) return 'unknown';
  const parsed = ipaddr.process(bare);
  if (parsed.kind() === 'ipv4') return parsed.toString();
  return `${Buffer.from(parsed.toByteArray().slice(0, 7)).toString('hex')}/56`;
}
