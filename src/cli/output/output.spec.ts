import fc from 'fast-check';
import { sanitise, sanitisedJson, truncate } from './sanitise.js';
import { unstyled } from './print.js';
import { table } from './table.js';

const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom('\x1b', '\x9b', '\r', '\u202e'),
  ),
});

it('disarms escape sequences and keeps ordinary text', () => {
  expect(sanitise('a\x1b[2Jb\x9b1m\rc\u202ed\r\n\t备份 👩‍💻')).toBe('a�[2Jb�1m�c�d\n\t备份 👩‍💻');
});

it('prints JSON that parses to the same value and holds no control character', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const json = sanitisedJson(text);
      expect(JSON.parse(json)).toBe(text);
      expect(json).not.toMatch(/[\p{Cc}\u202e]/u);
    }),
    { seed: 1 },
  );
});

it('shortens between code points', () => {
  expect(truncate('😀😀\n😀😀', 3)).toBe('😀😀…');
});

it('aligns a table by width on screen, one row to a line', () => {
  const rows = [
    { name: '备份', groups: ['a', 'b'] },
    { name: 'x\ny', groups: [] },
  ];
  const text = table(rows, { N: (row) => row.name, GROUPS: (row) => row.groups });
  expect(unstyled(text)).toBe('N     GROUPS\n备份  a,b\nx y   -');
});
