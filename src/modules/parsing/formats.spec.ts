import { isOutdated, parserVersionOf } from './formats.js';

describe('parser versions', () => {
  it('counts a document as current while the parser of its own format is unchanged', () => {
    expect(isOutdated(parserVersionOf('guide', 'application/pdf') ?? '')).toBe(false);
    expect(isOutdated('pdf-0')).toBe(true);
  });

  it('counts every document of release 1 as outdated', () => {
    expect(isOutdated('1')).toBe(true);
  });
});
