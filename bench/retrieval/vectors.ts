// npm run bench:vectors [-- CHUNKS...] is the dense part of bench:retrieval alone.
import { printGrowth } from '../growth.js';
import { denseTime } from './dense-time.js';

console.log('The vectors are made up.');
await printGrowth('bench:vectors', async (chunks) => ({ chunks, ...(await denseTime(chunks)) }), [
  'chunks',
  'dense CPU p95 (ms)',
]);
