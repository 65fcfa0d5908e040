/** Numbers the repeats of an anchor within one page, as site generators do. */
export class Anchors {
  /** Each anchor that is taken, with the number to try next for a repeat of it. */
  private readonly taken = new Map<string, number>();

  constructor(
    private readonly separator = '-',
    private readonly firstRepeat = 1,
  ) {}

  reserve(anchor: string): void {
    if (!this.taken.has(anchor)) this.taken.set(anchor, this.firstRepeat);
  }

  /**
   * Returns an unused anchor. A repeat of `slug` becomes `stem` with a number, which is at least
   * `least`.
   */
  unique(slug: string, stem = slug, least = 0): string | null {
    let anchor = slug;
    for (
      let number = Math.max(least, this.taken.get(slug) ?? 0);
      this.taken.has(anchor);
      number++
    ) {
      anchor = `${stem}${this.separator}${number}`;
      this.taken.set(slug, number + 1);
    }
    if (anchor) this.reserve(anchor);
    return anchor || null;
  }
}
