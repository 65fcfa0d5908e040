import { createRequire } from 'node:module';

/** `import` would first scan the whole compiler for its exports, which doubles the time to start. */
export const ts = createRequire(import.meta.url)('typescript');
