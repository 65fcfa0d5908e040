import { crc32, deflateRawSync } from 'node:zlib';

/** What a well-behaved zip library would not let a caller get wrong. */
export interface Lies {
  size?: number;
  crc?: number;
  mode?: number;
  flags?: number;
  method?: number;
  localName?: string;
  extra?: Buffer;
}
export type RawEntry = [name: string, content: Buffer | string, lies?: Lies];

const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const JANUARY_1980 = 0x21;

export const short = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
export const long = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** The same entries always give the same bytes. */
export function rawZip(entries: Iterable<RawEntry>): Buffer {
  const [locals, directory] = [[], []];
  let offset = 0;
  for (const [path, content, lies = {}] of entries) {
    const { size = Buffer.byteLength(content), crc = crc32(content), mode = 0o100644 } = lies;
    const { flags = UTF8_NAMES, method = DEFLATED, localName = path, extra = Buffer.of() } = lies;
    const data = method === DEFLATED ? deflateRawSync(content) : Buffer.from(content);
    const headerFor = (name: string) => [
      short(20, flags, method, 0, JANUARY_1980),
      long(crc, data.length, size),
      short(Buffer.byteLength(name), extra.length),
    ];
    const local = Buffer.concat([
      long(0x04034b50),
      ...headerFor(localName),
      Buffer.from(localName),
      extra,
      data,
    ]);
    directory.push(
      Buffer.concat([
        long(0x02014b50),
        short(0x314),
        ...headerFor(path),
        short(0, 0, 0),
        long(mode << 16, offset),
        Buffer.from(path),
        extra,
      ]),
    );
    locals.push(local);
    offset += local.length;
  }
  const listing = Buffer.concat(directory);
  const end = [
    long(0x06054b50),
    short(0, 0, locals.length, locals.length),
    long(listing.length, offset),
    short(0),
  ];
  return Buffer.concat([...locals, listing, ...end]);
}
