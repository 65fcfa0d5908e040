import { storedDocument } from '../../../../test/support/small-manual.js';
import { analyse } from './analyser.js';
import { unitsOf } from './units.js';

async function unitsIn(name: string, content: string) {
  const document = await storedDocument(name, content);
  return document.chunks
    .flatMap((chunk) => unitsOf(document, chunk))
    .map(
      ({ kind, start, end }) => `${kind}: ${document.text.slice(start, end).replace(/\s+/g, ' ')}`,
    );
}

describe('analyse', () => {
  it.each([
    ['The workers are retrying', ['worker', 'retri']],
    ['max_connections', ['max', 'connect', 'maxconnections']],
    ['--force', ['forc', '--force']],
    ['ls -a -A', ['ls', '-a', '-A']],
    ['１,０２４ Café', ['1024', 'cafe']],
    ['三码校', ['三', '三码', '码', '码校', '校']],
  ])('reads %j', (text, terms) => {
    expect(analyse(text)).toEqual(terms);
  });
});

describe('units', () => {
  it.each(['I.e.', 'E.g.', 'Cf.', '*e.g.'])('ends no sentence at %s', async (short) => {
    expect(await unitsIn('a.txt', `It waits. ${short} a day.`)).toEqual([
      'sentence: It waits.',
      `sentence: ${short} a day.`,
    ]);
  });

  it('has none for a sentence that is struck out', async () => {
    expect(await unitsIn('a.adoc', 'It waits. [.line-through]#It is slow#.')).toEqual([
      'sentence: It waits.',
    ]);
  });

  it('keeps a short sample with the sentence that introduces it', async () => {
    expect(await unitsIn('a.html', '<p>It is slow. Run this:</p><pre>tool fix</pre>')).toEqual([
      'sentence: It is slow.',
      'example: Run this: tool fix',
    ]);
  });

  it('takes a heading that is a name for a term', async () => {
    const html = '<h2>Usage</h2><p>Start it.</p><h2>POOL_SIZE</h2><p>Sets workers. It is 4.</p>';
    expect(await unitsIn('a.html', html)).toEqual([
      'heading: Usage',
      'sentence: Start it.',
      'definition: POOL_SIZE Sets workers.',
      'sentence: It is 4.',
    ]);
  });

  it('reads the prose of a preformatted manual page by sentence', async () => {
    const html = '<pre>tool [-v] FILE\n\nThe tool prints a file. It reads\nall of it first.</pre>';
    expect(await unitsIn('a.html', html)).toEqual([
      'code: tool [-v] FILE',
      'sentence: The tool prints a file.',
      'sentence: It reads all of it first.',
    ]);
  });
});
