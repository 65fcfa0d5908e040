import { createRequire } from 'node:module';
import { jest } from '@jest/globals';

// On Node 20, Jest cannot require() an ES module, as these packages do. A module's index loads them.
const REQUIRED_BY = {
  '@fastify/middie': 'path-to-regexp',
  '@fastify/static': 'content-disposition',
  'light-my-request': 'cookie',
};
const require = createRequire(import.meta.url);
for (const [from, name] of Object.entries(REQUIRED_BY)) {
  const path = createRequire(require.resolve(from)).resolve(name);
  const loaded = await import(path);
  jest.doMock(path, () => loaded);
}
