import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';

export type JsonSchema = Record<string, unknown>;

// Strict about keywords, since a misspelt one would silently check nothing.
const ajv = new Ajv2020({
  $data: true,
  addUsedSchema: false,
  strictTypes: false,
  strictTuples: false,
});
formats.default(ajv);

/** Why `schema` cannot be used, or null if it can. */
export function schemaFault(schema: JsonSchema): string | null {
  if ('$async' in schema) return '$async is not supported';
  try {
    ajv.compile(schema);
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Where `value` departs from `schema`, or null if it fits. A schema object is compiled once. */
export function schemaViolation(schema: JsonSchema, value: unknown, name: string): string | null {
  const validate = ajv.compile(schema);
  return validate(value) ? null : ajv.errorsText(validate.errors, { dataVar: name });
}
