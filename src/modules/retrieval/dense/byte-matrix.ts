import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const PAGE_BYTES = 64 * 1024;
/** How much of a row the kernel reads in one turn of its loop. */
const TURN_BYTES = 32;
/** The most rows that `multiply` takes. Their products fit in the processor's first cache. */
export const BLOCK_ROWS = 1024;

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

let kernelModule: object | undefined;

/**
 * Rows of signed bytes, which are multiplied with a query exactly, with SIMD.
 *
 * Each matrix lies in a WebAssembly memory of its own, which is freed with it. Copying rows into a
 * shared one would take longer than multiplying them. Each memory reserves 10 GB of addresses, so a
 * process has room for about 13,000.
 */
export class ByteMatrix {
  readonly rows: Int8Array;
  private readonly kernel = new WebAssembly.Instance((kernelModule ??= compileKernel())).exports;
  private readonly query: Int16Array;
  private readonly products: Int32Array;

  constructor(
    count: number,
    private readonly dimensions: number,
  ) {
    const queryLength = roundUp(dimensions, TURN_BYTES);
    const productsAt = queryLength * Int16Array.BYTES_PER_ELEMENT;
    const rowsAt = productsAt + BLOCK_ROWS * Int32Array.BYTES_PER_ELEMENT;
    const { memory } = this.kernel;
    memory.grow(Math.ceil((rowsAt + count * dimensions + TURN_BYTES) / PAGE_BYTES));
    this.query = new Int16Array(memory.buffer, 0, queryLength);
    this.products = new Int32Array(memory.buffer, productsAt, BLOCK_ROWS);
    this.rows = new Int8Array(memory.buffer, rowsAt, count * dimensions);
  }

  /** Of each 16 values, the kernel wants the eight even ones and then the eight odd ones. */
  setQuery(query: Int8Array): void {
    for (let at = 0; at < this.dimensions; at++) {
      const inGroup = at % 16;
      this.query[at - inGroup + (inGroup % 2) * 8 + (inGroup >> 1)] = query[at] as number;
    }
  }

  /** For `count` rows from row `first`, where `count` is at least 1. The next call overwrites the result. */
  multiply(first: number, count: number): Int32Array {
    const { rows, dimensions, products } = this;
    const firstAt = rows.byteOffset + first * dimensions;
    this.kernel.dotProducts(firstAt, count, dimensions, products.byteOffset);
    return products.subarray(0, count);
  }
}

/** package.json maps the name into dist, so that tests and benchmarks of the sources find it too. */
function compileKernel(): object {
  const path = createRequire(import.meta.url).resolve('#dot-products.wasm');
  return new WebAssembly.Module(readFileSync(path));
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
