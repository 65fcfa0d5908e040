import { ValidateBy } from 'class-validator';
import ipaddr from 'ipaddr.js';

export const AreNetworks = () =>
  ValidateBy(
    { name: 'isNetwork', validator: { validate: (value: string) => ipaddr.isValidCIDR(value) } },
    { each: true, message: '$property must list networks such as 10.0.0.0/8 or 127.0.0.1/32' },
  );
