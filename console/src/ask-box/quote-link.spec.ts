import { quoteLink, visibleLines } from './quote-link.js';

const url = 'https://docs.test/cache/#ports';

describe('what a page shows of a quote', () => {
  it.each([
    ['Set **`max_size`** in [the _main_ file](a_(b).md).', ['Set max_size in the main file.']],
    [
      'Match `*.md` and `__init__` in snake_case_names.',
      ['Match *.md and __init__ in snake_case_names.'],
    ],
    ['Use ``pip install`` or :func:`setup`.', ['Use pip install or setup.']],
    [
      '1. Stop it.\n2. Run this:\n\n   ```sh\n   # rm *a* b\n   ```',
      ['Stop it.', 'Run this:', '# rm *a* b'],
    ],
    [
      '| Name | Meaning |\n| --- | :-: |\n| `port` | a \\| b |',
      ['Name', 'Meaning', 'port', 'a | b'],
    ],
    ['`port` | The port.\n\nRun `a | b` first.', ['port', 'The port.', 'Run a | b first.']],
    ['!!! note\n\n    > 2 * 3 * 4 is <T>.', ['2 * 3 * 4 is <T>.']],
    [
      'The cache listens on one port, which is set in [the\nsettings](s.md).\n- Next',
      ['The cache listens on one port, which is set in the settings.', 'Next'],
    ],
  ])('leaves out the marks of %j', (quote, lines) => {
    expect(visibleLines(quote)).toEqual(lines);
  });
});

describe('the link to a quote', () => {
  it('keeps the anchor, and names each sentence that is long enough to be found', () => {
    expect(quoteLink([{ url, quote: 'Use --port, or A&B. Done. 缓存监听端口。' }])).toBe(
      `${url}:~:text=Use%20%2D%2Dport%2C%20or%20A%26B.&text=${encodeURIComponent('缓存监听端口。')}`,
    );
  });

  it('starts a fragment where the address has none', () => {
    expect(quoteLink([{ url: 'https://docs.test/', quote: 'Listens-on-a-port' }])).toBe(
      'https://docs.test/#:~:text=Listens%2Don%2Da%2Dport',
    );
  });

  it("is only a PDF's page, and nothing for an address that is not on the web", () => {
    const quote = 'The cache listens on port 6379.';
    const pdf = 'https://docs.test/a.pdf#page=2';
    expect(quoteLink([{ url: pdf, page: 2, quote }])).toBe(pdf);
    expect(quoteLink([{ url: 'javascript:alert(1)', quote }])).toBeNull();
  });
});
