import { splitNote, withIncludedIds, withNote } from './page-note.js';

it('keeps each included file with its hash when ids change', () => {
  const includeHashes = ['a'.repeat(64), 'b'.repeat(64)];
  const page = withNote(Buffer.from('Text.'), { includes: ['a.md', 'b.md'], includeHashes });

  const moved = withIncludedIds(Buffer.from(page), (id) => id.replace('b.md', '@site/b.md'));

  expect(splitNote(moved).note).toMatchObject({ includes: ['a.md', '@site/b.md'], includeHashes });
});
