import { createRequire } from 'node:module';

export const { version: PRODUCT_VERSION, description: PRODUCT_DESCRIPTION } = createRequire(
  import.meta.url,
)('footnote/package.json') as { version: string; description: string };
