const NAME_BYTES = 16;
const HEADER_BYTES = NAME_BYTES + 4;

/** Sealed blobs by name, each exactly as it would be stored in a file of its own. */
export type Pack = Map<string, Buffer>;

export function encodePack(pack: Pack): Buffer {
  return Buffer.concat(
    [...pack].flatMap(([name, sealed]) => {
      const header = Buffer.allocUnsafe(HEADER_BYTES);
      header.write(name, 'hex');
      header.writeUInt32BE(sealed.length, NAME_BYTES);
      return [header, sealed];
    }),
  );
}

/**
 * Splits a pack into its records without validating them. A damaged record fails later, when it is
 * decrypted.
 */
export function decodePack(bytes: Buffer): Pack {
  const pack: Pack = new Map();
  for (let start = 0; start + HEADER_BYTES <= bytes.length;) {
    const end = start + HEADER_BYTES + bytes.readUInt32BE(start + NAME_BYTES);
    const name = bytes.toString('hex', start, start + NAME_BYTES);
    pack.set(name, bytes.subarray(start + HEADER_BYTES, end));
    start = end;
  }
  return pack;
}
