/** Stands for a value that only running the configuration would give. */
export const COMPUTED = Symbol('computed');

/**
 * A configuration cannot be read. The message is a sentence without its subject, the file's name.
 */
export class UnreadableConfiguration extends Error {}

/** A part of a configuration. A value of another type than the one asked for counts as absent. */
export class ConfigNode {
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

  at(...keys: string[]): ConfigNode {
    return keys.reduce<ConfigNode>((outer, key) => outer.child(key), this);
  }

  text(): string | undefined {
    const { known } = this;
    return typeof known === 'string' || typeof known === 'number'
      ? String(known).normalize()
      : undefined;
  }

  /**
   * Like `text`, but undefined for a computed value. For settings that the site's routes do not
   * depend on.
   */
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
  items(): ConfigNode[] {
    return [this.known ?? []]
      .flat()
      .map((item) => new ConfigNode(item, this.name, this.ignoresCase));
  }

  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  entries(): [string, ConfigNode][] {
    const { known } = this;
    return Object.keys(isRecord(known) ? known : {}).map((key) => [key, this.child(key)]);
  }

  private child(key: string): ConfigNode {
    const { value: outer, ignoresCase } = this;
    if (this.isComputed) return this;
    const record = isRecord(outer) ? outer : {};
    const isAlike = (other: string) => ignoresCase && other.toLowerCase() === key.toLowerCase();
    const own = Object.hasOwn(record, key) ? key : Object.keys(record).findLast(isAlike);
    return new ConfigNode(own === undefined ? undefined : record[own], key, ignoresCase);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Merges configurations as MkDocs and Hugo do: tables key by key, and all other values whole. */
export function mergeConfigs(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over)) return over ?? base;
  const entries = Object.entries(over).map(([key, value]) => [key, mergeConfigs(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}
