/** Files as one parameter, to be cut by `substring`. The driver would send an array of them as hex text. */
export function packed(files: Uint8Array[]) {
  let end = 1;
  return {
    content: Buffer.concat(files),
    starts: files.map(({ length }) => (end += length) - length),
    lengths: files.map(({ length }) => length),
  };
}
