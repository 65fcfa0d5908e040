import { type Fields, fieldsOf, listOf, textOf } from './json-values.js';

const MAX_DEPTH = 6;
const CONSTRAINT_LABELS = {
  default: 'Default',
  minimum: 'Minimum',
  maximum: 'Maximum',
  minLength: 'Minimum length',
  maxLength: 'Maximum length',
  minItems: 'Minimum items',
  maxItems: 'Maximum items',
  pattern: 'Pattern',
};

/** Follows the references of an OpenAPI description, and puts its schemas into words. */
export class SchemaDescriber {
  /** The other files that the description refers to. */
  readonly external = new Set<string>();

  constructor(private readonly root: Fields) {}

  /** What a reference stands for, with any fields that stand beside it. */
  resolve(value: unknown, depth = 0): Fields {
    const { $ref, ...own } = fieldsOf(value);
    if (typeof $ref !== 'string' || depth > MAX_DEPTH) return own;
    const [file = '', pointer = ''] = $ref.split('#');
    if (file) this.external.add(file);
    const keys = pointer
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = keys.reduce<unknown>(
      (outer, key) => fieldsOf(outer)[key],
      file ? {} : this.root,
    );
    return { ...this.resolve(target, depth + 1), ...own };
  }

  /** A schema's type in words, such as `integer`, `array of Pet` or `Cat or Dog`. */
  typeOf(value: unknown, depth = 0): string {
    const { $ref, type, format, items, oneOf, anyOf, allOf } = fieldsOf(value);
    if (typeof $ref === 'string') return $ref.split('/').at(-1) ?? '';
    if (depth > 2) return textOf(type);
    const named = (types: unknown) =>
      listOf(types)
        .map((inner) => this.typeOf(inner, depth + 1))
        .filter(Boolean);
    const item = items === undefined ? '' : this.typeOf(items, depth + 1);
    const own = [type].flat().map(textOf).join(' or ') + (item && ` of ${item}`);
    const parts = named(oneOf ?? anyOf).join(' or ') || named(allOf).join(' and ');
    return parts || own + (textOf(format) && ` (${textOf(format)})`);
  }

  /** Short sentences on the values that a schema allows. */
  factsOf(value: unknown): string[] {
    const schema = this.resolve(value);
    const type = this.typeOf(value);
    const allowed = listOf(schema.enum).map(textOf).join(', ');
    const limits = Object.entries(CONSTRAINT_LABELS).flatMap(([key, name]) => {
      const stated = [schema[key]].flat().map(textOf).join(', ');
      const isExclusive = schema[`exclusive${name}`] === true;
      return stated ? `${name}: ${stated}${isExclusive ? ' (exclusive)' : ''}.` : [];
    });
    return [type && `Type: ${type}.`, allowed && `One of: ${allowed}.`, ...limits].filter(Boolean);
  }

  /**
   * The inline fields of a schema, by path. The fields of a named schema are listed under that name
   * instead.
   */
  *fieldsIn(
    value: unknown,
    prefix = '',
    depth = 0,
  ): Generator<[path: string, schema: unknown, isRequired: boolean]> {
    if (depth > MAX_DEPTH) return;
    const { properties, required, items, allOf, oneOf, anyOf } = fieldsOf(value);
    const needed = new Set(listOf(required));
    for (const [name, field] of Object.entries(fieldsOf(properties))) {
      yield [prefix + name, field, needed.has(name)];
      yield* this.fieldsIn(field, `${prefix}${name}.`, depth + 1);
    }
    for (const part of [items ?? [], allOf ?? [], oneOf ?? [], anyOf ?? []].flat()) {
      yield* this.fieldsIn(part, prefix, depth + 1);
    }
  }
}
