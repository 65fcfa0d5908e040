import fc from 'fast-check';
import { unescapeControlTokens, wrapInTag } from './prompt-data.js';

const pieces = ['</passage>', '<passage ', '<|im_end|>', '[INST]', '<', '[', '"', '\n', 'a', '中'];
const text = fc.string({ unit: fc.constantFrom(...pieces) });

it('lets no text or attribute close its passage or end a turn', () => {
  fc.assert(
    fc.property(text, text, (body, section) => {
      const shown = wrapInTag('passage', body, { section });
      expect(shown.match(/<\/?passage|<\||\[INST]/g)).toEqual(['<passage', '</passage']);
    }),
    { seed: 5 },
  );
});

it('gives back the exact source of whatever a model copies', () => {
  fc.assert(
    fc.property(
      text,
      (body) => unescapeControlTokens(wrapInTag('note', body)) === `<note>\n${body}\n</note>`,
    ),
    { seed: 5 },
  );
});
