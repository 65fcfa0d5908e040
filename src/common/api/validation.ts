import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { type ValidationError, validateSync } from 'class-validator';
import { Problem } from '../problem.js';

const MAX_NESTING = 32;
const PLAIN_TYPES = new Set<unknown>([undefined, String, Number, Boolean, Array, Object, Buffer]);

/**
 * Checks input against its class, for every interface. A constraint names a more exact error
 * code than `INVALID_REQUEST` with `{ context: { code } }`.
 */
export function validated<Input extends object>(type: Type<Input>, plain: unknown): Input {
  if (
    typeof plain !== 'object' ||
    plain === null ||
    Array.isArray(plain) ||
    Buffer.isBuffer(plain)
  ) {
    throw Problem.invalid('Send a JSON object, with Content-Type: application/json.');
  }
  assertStorable(plain);
  const input = toInstance(type, plain);
  const faults = validateSync(input, { whitelist: true, forbidNonWhitelisted: true }).flatMap(
    (error) => faultsOf(error, ''),
  );
  if (faults.length === 0) return input;
  const detail = faults.slice(0, 5).map(({ message }) => message.slice(0, 200));
  throw Problem.invalid(`${detail.join('; ')}.`, faults[0]?.code);
}

/** The global pipe, which validates every argument of a route or resolver. */
export class InputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type === 'custom') return value;
    if (metatype && !PLAIN_TYPES.has(metatype))
      return validated(metatype as Type<object>, value ?? {});
    assertStorable(value);
    return value;
  }
}

/** Conversion throws on an object with a `toString` or `constructor` field of its own. */
function toInstance<Input>(type: Type<Input>, plain: object): Input {
  try {
    return plainToInstance(type, plain, { exposeUnsetFields: false });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw Problem.invalid('An object has a field named toString or constructor. Remove it.');
  }
}

/** Flattens a validation error into messages that name the full path of each field. */
export function faultsOf(error: ValidationError, path = ''): { message: string; code?: string }[] {
  const contexts: Partial<Record<string, { code?: string }>> | undefined = error.contexts;
  const violations = Object.entries(error.constraints ?? {});
  const notAList = violations.find(([rule]) => rule === 'isArray');
  const own = (notAList ? [notAList] : violations).map(([rule, message]) => ({
    message: message.replace(error.property, () => path + error.property),
    code: contexts?.[rule]?.code,
  }));
  // A value of the wrong type breaks its range rules too, and the type is what must be mended.
  const general = own.filter(({ code }) => code === undefined);
  const nested = (error.children ?? []).flatMap((child) =>
    faultsOf(child, `${path}${error.property}.`),
  );
  return [...(general.length > 0 ? general : own), ...nested];
}

/** Postgres holds neither NUL nor half a surrogate pair, and nobody means to send them. */
function assertStorable(value: unknown, depth = 0): void {
  if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed())) {
    throw Problem.invalid('Text may not hold a NUL or a lone surrogate. Remove it.');
  }
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  if (depth > MAX_NESTING) throw Problem.invalid(`Nest values at most ${MAX_NESTING} deep.`);
  for (const entry of Object.entries(value).flat()) assertStorable(entry, depth + 1);
}
