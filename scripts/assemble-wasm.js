// Assembles the SIMD kernel of dense search from its text format.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import loadWabt from 'wabt';
import { ROOT } from './checkout.js';

const KERNEL = 'src/modules/retrieval/dense/dot-products';

const wabt = await loadWabt();
const source = readFileSync(join(ROOT, `${KERNEL}.wat`), 'utf8');
const kernel = wabt.parseWat(`${KERNEL}.wat`, source, { simd: true });
kernel.validate();
writeFileSync(join(ROOT, 'dist', `${KERNEL}.wasm`), kernel.toBinary({}).buffer);
