import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** A block of rows this large is still in the processor's cache when the kernel reads it. */
const BLOCK_BYTES = 128 * 1024;
const PAGE_BYTES = 64 * 1024;
const SIMD_BYTES = 16;

/** The exports of dot-products.wat. */
interface Kernel {
  memory: { buffer: ArrayBuffer; grow: (pages: number) => number };
  dotProducts: (rows: number, count: number, dimensions: number, out: number) => void;
}

/** TypeScript declares this global only together with the DOM. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

let kernel: Kernel | undefined;

/**
 * Multiplies one query with runs of rows, exactly, with SIMD.
 *
 * Rows stay in ordinary arrays, and are copied into the kernel's memory a block at a time.
 * WebAssembly memory ends at 4 GB and never shrinks, so it is no place to keep them.
 */
export class DotProducts {
  /** All instances share the kernel's memory, which holds the query of the last one to run. */
  private static loaded?: DotProducts;

  /** The most rows that `of` takes. */
  readonly blockRows: number;
  private readonly kernel = (kernel ??= loadKernel());
  private readonly paddedQuery: Int16Array;
  private readonly outAt: number;
  private readonly rowsAt: number;

  constructor(private readonly query: Int8Array) {
    this.paddedQuery = new Int16Array(roundUp(query.length, SIMD_BYTES));
    this.paddedQuery.set(query);
    this.blockRows = Math.ceil(BLOCK_BYTES / query.length);
    this.outAt = this.paddedQuery.byteLength;
    this.rowsAt = roundUp(this.outAt + this.blockRows * Int32Array.BYTES_PER_ELEMENT, 64);

    const { memory } = this.kernel;
    const needed = this.rowsAt + this.blockRows * query.length + SIMD_BYTES;
    const short = needed - memory.buffer.byteLength;
    if (short > 0) memory.grow(Math.ceil(short / PAGE_BYTES));
  }

  /** For `count` rows from row `first`, where `count` is at least 1. The next call overwrites the result. */
  of(rows: Int8Array, first: number, count: number): Int32Array {
    const { buffer } = this.kernel.memory;
    const dimensions = this.query.length;
    if (DotProducts.loaded !== this) new Int16Array(buffer).set(this.paddedQuery);
    DotProducts.loaded = this;
    const block = rows.subarray(first * dimensions, (first + count) * dimensions);
    new Int8Array(buffer, this.rowsAt).set(block);
    this.kernel.dotProducts(this.rowsAt, count, dimensions, this.outAt);
    return new Int32Array(buffer, this.outAt, count);
  }
}

/** package.json maps the name into dist, so that tests and benchmarks of the sources find it too. */
function loadKernel(): Kernel {
  const path = createRequire(import.meta.url).resolve('#dot-products.wasm');
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports;
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
