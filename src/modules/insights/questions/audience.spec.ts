import { audienceOf, type Clearance, isOpenTo } from './audience.js';

const CORPORA = [{ scope: 'docs', version: 'v1' }];

function sees(reader: Clearance, asker: Clearance, then: string[][], now = then): boolean {
  return isOpenTo(
    reader,
    audienceOf(CORPORA, asker, () => then),
    () => now,
  );
}

describe('who may see a question', () => {
  it('anyone, if its asker could read only open documents, whatever its other groups', () => {
    expect(sees([], ['sales'], [[], ['hr']])).toBe(true);
    expect(sees([], null, [[]])).toBe(true);
  });

  it('only those who pass each list that its asker passed', () => {
    const lists = [[], ['hr', 'legal'], ['board']];
    expect([[], ['legal'], null].map((it) => sees(it, ['hr'], lists))).toEqual([false, true, true]);
    expect([['hr'], ['hr', 'board']].map((it) => sees(it, null, lists))).toEqual([false, true]);
  });

  it('nobody more after a list has left its asker out, or has been lifted', () => {
    expect(sees([], ['hr'], [[], ['hr']], [[], ['board']])).toBe(false);
    expect(sees([], ['hr'], [[], ['hr']], [[]])).toBe(false);
  });

  it("not those outside a list that has since narrowed to its asker's group", () => {
    expect(sees([], ['hr'], [[]], [[], ['hr']])).toBe(false);
  });

  it('not those to whom the whole scope has since been closed', () => {
    expect([[], ['hr']].map((it) => sees(it, [], [[]], [['hr']]))).toEqual([false, true]);
  });

  it('only an admin, once the version is gone', () => {
    const audience = audienceOf(CORPORA, [], () => [[]]);
    expect([[], null].map((it) => isOpenTo(it, audience, () => undefined))).toEqual([false, true]);
  });
});
