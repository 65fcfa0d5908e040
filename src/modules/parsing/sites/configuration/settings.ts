/** Stands for a value that only running the configuration would give. */
export const COMPUTED = Symbol('computed');

/** Its message reads on from the name of the file. */
export class UnreadableConfiguration extends Error {}

/** A part of a configuration. A value of another type than the one asked for counts as absent. */
export class Settings {
  constructor(
    readonly value: unknown,
    private readonly name = '',
    private readonly ignoresCase = false,
  ) {}

  get isComputed(): boolean {
    return this.value === COMPUTED;
  }

  /** Throws for a computed value, since a guess would give wrong links. */
  private get known(): unknown {
    if (!this.isComputed) return this.value;
    throw new UnreadableConfiguration(`computes ${this.name || 'its settings'} as it runs`);
  }

  at(...keys: string[]): Settings {
    return keys.reduce<Settings>((outer, key) => outer.child(key), this);
  }

  text(): string | undefined {
    const { known } = this;
    return typeof known === 'string' || typeof known === 'number'
      ? String(known).normalize()
      : undefined;
  }

  /** For a setting that the site's routes do not depend on. */
  textIfKnown(): string | undefined {
    return this.isComputed ? undefined : this.text();
  }

  flag(): boolean | undefined {
    const { known } = this;
    // MkDocs and Hugo read YAML 1.1, where these words are booleans.
    const word = typeof known === 'string' || typeof known === 'boolean' ? String(known) : '';
    if (/^(?:true|yes|on)$/i.test(word)) return true;
    return /^(?:false|no|off)$/i.test(word) ? false : undefined;
  }

  /** A single value is a list of one. */
  items(): Settings[] {
    return [this.known ?? []].flat().map((item) => new Settings(item, this.name, this.ignoresCase));
  }

  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  entries(): [string, Settings][] {
    const { known } = this;
    return Object.keys(isRecord(known) ? known : {}).map((key) => [key, this.child(key)]);
  }

  private child(key: string): Settings {
    const { value: outer, ignoresCase } = this;
    if (this.isComputed) return this;
    const record = isRecord(outer) ? outer : {};
    const isAlike = (other: string) => ignoresCase && other.toLowerCase() === key.toLowerCase();
    const own = Object.hasOwn(record, key) ? key : Object.keys(record).findLast(isAlike);
    return new Settings(own === undefined ? undefined : record[own], key, ignoresCase);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** As both MkDocs and Hugo merge their files: tables key by key, and all else whole. */
export function merged(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over)) return over ?? base;
  const entries = Object.entries(over).map(([key, value]) => [key, merged(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}
