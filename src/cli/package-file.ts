import { fileURLToPath } from 'node:url';

/** The path of a file that ships beside `dist/`. */
export function packageFile(name: string): string {
  return fileURLToPath(new URL(`../../../${name}`, import.meta.url));
}
