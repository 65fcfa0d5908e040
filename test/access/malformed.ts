import type { Operation, Shape } from './operation.js';
import { inputFor, type Known, sampleOf } from './samples.js';

const TEXTS = ['a\0b', '\ud800', '', '%_\\\'"${x}', '__proto__', '-1', '😀'.repeat(1500)];
const NUMBERS = [-1, 0, 1.5, 2 ** 31 - 1, 2 ** 31, 2 ** 63, 1e308];
const DATES = [
  '0000-00-00',
  '2026-02-30T00:00:00Z',
  '+275760-09-13T00:00:00Z',
  '0000-01-01T00:00:00Z',
  '2026-W01',
];
const WRONG_TYPES = [
  null,
  true,
  7,
  'x',
  [],
  [null],
  [['x']],
  {},
  { toString: 1 },
  { constructor: 'x' },
];
const BAD_JSON = [
  '',
  '{',
  'null',
  '[]',
  '"x"',
  '{"__proto__":{"a":1}}',
  '{"a":1e999}',
  '['.repeat(5000) + ']'.repeat(5000),
]
  .map((text) => Buffer.from(text))
  .concat(Buffer.from([0x7b, 0xff, 0xfe]));

export interface Malformed {
  what: string;
  input: unknown;
}

/** Good inputs with one field spoiled, for each field at any depth, the optional ones too. */
export function* malformedInputs(operation: Operation, known: Known): Generator<Malformed> {
  const isRest = operation.protocol === 'REST';
  for (const { path, shape } of fieldsOf(operation.input, [])) {
    if (isRest && path.length === 1 && path[0] !== 'body') continue;
    // A URL and a header hold only text, and GraphQL checks types before any resolver runs.
    const untyped = isRest ? path[0] === 'body' : operation.protocol === 'MCP';
    const values = [
      ...valuesFor(shape, String(path.at(-1)), known),
      ...(untyped ? WRONG_TYPES : isRest ? [['x', 'y']] : [null]),
      ...(isRest && path.length === 1 ? BAD_JSON : []),
    ];
    for (const value of values) {
      const shown = Buffer.isBuffer(value) ? `bytes ${value}` : JSON.stringify(value);
      const input = replace(inputFor(operation, known), operation.input, path, value, known);
      yield { what: `${path.join('.')} = ${shown.slice(0, 40)}`, input };
    }
  }
}

function valuesFor({ type, format }: Shape, name: string, known: Known): unknown[] {
  if (type === 'integer' || type === 'number') return NUMBERS;
  if (type === 'object') return [{ 'a\0': '\ud800' }];
  if (type !== 'string') return [];
  if (format === 'date-time' || /^(at|period)$|(At|After|Before)$/.test(name))
    return [...TEXTS, ...DATES];
  // Cursors and ids: of the wrong kind, too large for a column, and encoded nonsense.
  const lookalikes = [known.keyId, '9'.repeat(30), `${known.taskId}:${2 ** 31}`, 'WzFd', 'bnVsbA'];
  return /cursor|id$|version$|match$/i.test(name) ? [...TEXTS, ...lookalikes] : TEXTS;
}

function* fieldsOf(shape: Shape, path: (string | number)[]) {
  if (path.length > 0) yield { path, shape };
  if (shape.items) yield* fieldsOf(shape.items, [...path, 0]);
  for (const [name, inner] of Object.entries(shape.properties ?? {}))
    yield* fieldsOf(inner, [...path, name]);
}

/** Fills in good values on the way down, where the path leads through an optional field. */
function replace(parent, shape: Shape, [step, ...rest], value: unknown, known: Known) {
  if (step === undefined) return value;
  const inner = step === 0 ? shape.items : shape.properties[step];
  const child = replace(
    parent[step] ?? sampleOf(inner, String(step), known),
    inner,
    rest,
    value,
    known,
  );
  return step === 0 ? [child] : { ...parent, [step]: child };
}
