import { blocksOf, parse } from '../../../../../test/support/parsed-blocks.js';

const html = (...lines) => blocksOf('a.html', ...lines);

it.each([
  '<nav>Home</nav>',
  '<header><a href="/">Site</a></header>',
  '<div class="navheader">Prev</div>',
  '<div class="toc"><p>Contents</p><a href="b.html">Another chapter</a></div>',
  '<h2>On this page</h2><ul><li><a href="#a">Ports</a></ul>',
  '<footer>Copyright</footer>',
  '<script>let a</script><style>p {}</style>',
  '<p hidden>a</p><p style="display: none">b</p><span class="sr-only">c</span>',
])('leaves out %s', async (furniture) => {
  expect(await html(furniture, '<p>Text.</p>')).toEqual(['paragraph: Text.']);
});

it.each([
  '<div>Banner</div><main><p>Text.</p></main>',
  '<section id="navigation"><p>Text.</p></section>',
  '<div class="sidebar"><p>Text.</p></div>',
  '<div role="tabpanel" hidden>Text.</div>',
  '<form><p>Text.</p></form>',
  '<div class="note"><h3>Note</h3><p>Text.</p></div>',
  '<table summary="Note"><tr><th>Note</th></tr><tr><td>Text.</td></tr></table>',
])('finds only the text in %s', async (page) => {
  expect(await html(page)).toEqual(['paragraph: Text.']);
});

it('neither adds nor loses spaces at inline elements', async () => {
  expect(await html('<p><b>max</b>_size<i> is </i>2<sup>31</sup>, <a>默认</a>\n开启')).toEqual([
    'paragraph: max_size is 2^31, 默认开启',
  ]);
});

it('finds the anchor wherever a generator puts it', async () => {
  const { title, sections, blocks } = await parse(
    'a.html',
    `<title>A - Site</title><section id="a"><h1>A<a class="headerlink" href="#a">¶</a></h1>
     <h2 id="b">B</h2><h2><a id="c"/>C</h2><h2>D</h2><dl><dt id="e">E<dd>F</dl></section>`,
  );
  expect(title).toBe('A');
  expect(sections.map((section) => section.anchor)).toEqual([null, 'a', 'b', 'c', null]);
  expect(blocks.at(-2).anchor).toBe('e');
});

it('nests definitions, and joins terms that share one', async () => {
  expect(
    await html(
      '<dl><dt>-m</dt><dt>--mode</dt><dd><dl><dt>fast</dt><dd>No sync.</dd></dl></dd></dl>',
    ),
  ).toEqual(['term: -m, --mode', 'term: fast < -m, --mode', 'paragraph: No sync. < fast']);
});

it('makes each row of a table with spans whole', async () => {
  expect(
    await html(
      '<table><tr><th rowspan=2>Plan<th colspan=2>Limit<tr><th>soft<th>hard',
      '<tr><td rowspan=2>Free<td>1<td>2<tr><td>3<td>4</table>',
    ),
  ).toEqual([
    'table-header: Plan | Limit soft | Limit hard',
    'table-row: Free | 1 | 2 < Plan | Limit soft | Limit hard',
    'table-row: Free | 3 | 4 < Plan | Limit soft | Limit hard',
  ]);
});

it('keeps the lines of highlighted code', async () => {
  expect(await html('<pre><span class="linenos">1</span><span>if a:<br></span>  b</pre>')).toEqual([
    'code: if a:\n  b',
  ]);
});
