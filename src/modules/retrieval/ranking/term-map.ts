const FILTER_MASK = 2047;

/** Values for a few term ids, where nearly every id that is looked up has none. */
export class TermMap<Value> {
  private readonly values = new Map<number, Value>();
  /** Turns nearly every other term away before the map is asked. */
  private readonly filter = new Uint8Array(FILTER_MASK + 1);

  get(id: number): Value | undefined {
    return this.filter[id & FILTER_MASK] ? this.values.get(id) : undefined;
  }

  set(id: number, value: Value): void {
    this.filter[id & FILTER_MASK] = 1;
    this.values.set(id, value);
  }
}
