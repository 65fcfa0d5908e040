/**
 * Joins byte arrays into one parameter, with offsets for SQL's `substring`. The driver would send
 * an array of them as hex text.
 */
export function packBytes(files: Uint8Array[]) {
  let end = 1;
  return {
    content: Buffer.concat(files),
    starts: files.map(({ length }) => (end += length) - length),
    lengths: files.map(({ length }) => length),
  };
}
