import { clientNetwork } from './client-network.js';

describe('the address that a visitor is counted under', () => {
  it.each([
    ['203.0.113.7', '::ffff:203.0.113.7'],
    ['203.0.113.7', '203.0.113.7:49152'],
    ['2001:db8:0:1200::1', '2001:DB8:0:12ff:aaaa:bbbb:cccc:dddd'],
    ['2001:db8::1', '[2001:db8::2]:443'],
    ['', 'not an address'],
  ])('is the same for "%s" and "%s"', (one, other) => {
    expect(clientNetwork(one)).toBe(clientNetwork(other));
  });

  it.each([
    ['203.0.113.7', '203.0.113.8'],
    ['::ffff:203.0.113.7', '::ffff:203.0.113.8'],
    ['2001:db8:0:1200::1', '2001:db8:0:1300::1'],
  ])('differs for "%s" and "%s"', (one, other) => {
    expect(clientNetwork(one)).not.toBe(clientNetwork(other));
  });
});
