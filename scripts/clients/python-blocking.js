import { HEADER } from './python-syntax.js';

const REWRITES = [
  [/\b(async|await) /g, ''],
  [/\bAsync(?=[A-Z])/g, ''],
  [/\ba(?=(close|closing|read|iter_bytes)\b|synccontextmanager)(sync)?/g, ''],
  [/\b__a(?=(enter|exit)__)/g, '__'],
];

/** The same Python without its `async` and `await`, so that the two clients are written once. */
export function withoutAsync(source) {
  return HEADER + REWRITES.reduce((text, [from, to]) => text.replace(from, to), source);
}
