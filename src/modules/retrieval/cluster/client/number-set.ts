const COOKIE_WITH_RUNS = 12347;
/** With fewer containers than this, the format leaves out their offsets. */
const OFFSETS_FROM = 4;

interface Container {
  /** The upper 16 bits of its numbers. */
  key: number;
  size: number;
  /** Starts and lengths less one, in turn. */
  runs: number[];
}

/**
 * A filter for the entries of the documents with these numbers, as a Roaring bitmap in its portable
 * format. Numbers are given out in order, so a million documents mostly come to a few runs.
 */
export function inDocuments(numbers: number[]): object {
  if (numbers.length === 0) return { match_none: {} };
  return { terms: { document: [serialise(containersOf(numbers))], value_type: 'bitmap' } };
}

function containersOf(numbers: number[]): Container[] {
  const containers: Container[] = [];
  let previous = -2;
  for (const number of Int32Array.from(numbers).sort()) {
    if (number === previous) continue;
    let open = containers.at(-1);
    if (open?.key !== number >>> 16)
      containers.push((open = { key: number >>> 16, size: 0, runs: [] }));
    if (open.size++ > 0 && number === previous + 1) open.runs.push((open.runs.pop() ?? 0) + 1);
    else open.runs.push(number & 0xffff, 0);
    previous = number;
  }
  return containers;
}

function serialise(containers: Container[]): string {
  const { length } = containers;
  const header = Buffer.concat([
    shorts([COOKIE_WITH_RUNS, length - 1]),
    Buffer.alloc(Math.ceil(length / 8), 0xff),
    shorts(containers.flatMap(({ key, size }) => [key, size - 1])),
  ]);
  const bodies = containers.map(({ runs }) => shorts([runs.length / 2, ...runs]));
  const offsets = Buffer.alloc(length < OFFSETS_FROM ? 0 : 4 * length);
  for (let at = 0, offset = header.length + offsets.length; 4 * at < offsets.length; at++) {
    offsets.writeUInt32LE(offset, 4 * at);
    offset += bodies[at]?.length ?? 0;
  }
  return Buffer.concat([header, offsets, ...bodies]).toString('base64');
}

function shorts(values: number[]): Buffer {
  const bytes = Buffer.alloc(2 * values.length);
  values.forEach((value, at) => bytes.writeUInt16LE(value, 2 * at));
  return bytes;
}
