const SLOT_MASK = 2047;

/** Values for some term ids. It is several times quicker than a `Map`, most of all on a miss. */
export class TermMap<Value> {
  /** Term ids are hashes already. A slot holds the number, from 1, of its latest entry. */
  private readonly slots = new Uint32Array(SLOT_MASK + 1);
  private readonly entries: { id: number; value: Value; earlier: number }[] = [];

  get(id: number): Value | undefined {
    for (let number = this.slots[id & SLOT_MASK] ?? 0; number > 0;) {
      const entry = this.entries[number - 1];
      if (entry?.id === id) return entry.value;
      number = entry?.earlier ?? 0;
    }
    return undefined;
  }

  set(id: number, value: Value): void {
    const slot = id & SLOT_MASK;
    this.slots[slot] = this.entries.push({ id, value, earlier: this.slots[slot] ?? 0 });
  }
}
