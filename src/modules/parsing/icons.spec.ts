import { docxOf } from '../../../test/support/office.js';
import { blocksOf, parse, rowsOf } from '../../../test/support/parsed-blocks.js';

const inCell = {
  html: (icon) => `<table><tr><th>App<th>Sync<tr><td>Web<td>${icon}</table>`,
  md: (icon) => `|App|Sync|\n|-|-|\n|Web|${icon}|`,
  adoc: (icon) => `|===\n|App |Sync\n\n|Web |${icon}\n|===`,
  rst: (icon) =>
    `+-----+------+\n| App | Sync |\n+=====+======+\n| Web | |i|  |\n+-----+------+\n\n.. |i| ${icon}`,
  docx: (icon) => {
    const row = (...runs) =>
      `<w:tr><w:tc><w:p><w:r>${runs.join('</w:r></w:p></w:tc><w:tc><w:p><w:r>')}</w:r></w:p></w:tc></w:tr>`;
    const picture = `<w:drawing><wp:docPr descr="${icon}"/><a:blip/></w:drawing>`;
    return docxOf(
      `<w:tbl>${row('<w:t>App</w:t>', '<w:t>Sync</w:t>')}${row('<w:t>Web</w:t>', picture)}</w:tbl>`,
    );
  },
};

it.each([
  ['html', '<img src="a.svg" alt="Planned">', 'Planned'],
  ['html', '<img src="img/tick.png">', '✓'],
  ['html', '<svg><title>No</title></svg>', 'No'],
  ['html', '<i class="fa fa-times" aria-hidden="true"></i>', '✗'],
  ['html', '<i class="fa fa-check"></i><span class="sr-only">Included</span>', 'Included'],
  ['html', '<img alt="No"> until May', 'No until May'],
  ['html', '<img alt="Yes"> Yes', 'Yes'],
  ['html', '<input type="checkbox" checked disabled>', '☒'],
  ['html', '<ac:emoticon ac:name="cross"/>', '✗'],
  ['md', '![Planned](a.svg)', 'Planned'],
  ['md', '![No](a.svg) until May', 'No until May'],
  ['md', '![Yes](a.svg) Yes', 'Yes'],
  ['md', '<img src="a.svg" alt="Planned">', 'Planned'],
  ['md', '<input type="checkbox">', '☐'],
  ['md', ':material-close:', '✗'],
  ['adoc', 'image:a.svg[Planned,16]', 'Planned'],
  ['adoc', 'icon:check[]', '✓'],
  ['rst', 'image:: a.svg\n   :alt: Planned', 'Planned'],
  ['docx', 'Planned', 'Planned'],
  ['docx', 'Checkmark with solid fill', '✓'],
])('reads a cell of %s that holds %s as %s', async (extension, icon, value) => {
  const document = await parse(`a.${extension}`, await inCell[extension](icon));
  expect(rowsOf(document)).toEqual([`App: Web; Sync: ${value}`]);
  expect(document.warnings ?? []).toEqual([]);
});

it.each([
  ['html', '<img src="state-3.png">'],
  ['html', '<i class="fa fa-flask" aria-hidden="true"></i>'],
  ['html', '<svg><path d="M0 0"/></svg>'],
  ['html', '<ac:emoticon ac:name="light-on"/>'],
  ['md', '![](state-3.png)'],
  ['md', '<i class="fa fa-flask"></i>'],
  ['adoc', 'image:state-3.png[]'],
  ['rst', 'image:: state-3.png'],
  ['docx', ''],
])('warns of a cell of %s that holds %s, and does not leave it empty', async (extension, icon) => {
  const document = await parse(`a.${extension}`, await inCell[extension](icon));
  expect(rowsOf(document)).toEqual(['App: Web; Sync: [picture]']);
  expect(document.warnings).toEqual([expect.stringContaining('only a picture or an icon')]);
});

it('ignores a logo in a corner and a table of only pictures', async () => {
  const tables =
    '|![](a.png)|Sync|\n|-|-|\n|Web|Yes|\n\n|![](a.png)|![](b.png)|\n|-|-|\n|![](c.png)|![](d.png)|';
  const document = await parse('a.md', tables);
  expect(rowsOf(document)).toEqual([expect.stringMatching(/^Web\W+Sync: Yes$/)]);
  expect(document.warnings ?? []).toEqual([]);
});

it.each([
  ['md', '- [x] Pack\n- [ ] Ship'],
  ['adoc', '* [*] Pack\n* [ ] Ship'],
  [
    'html',
    '<input type="checkbox" id="__drawer"><ul><li><input type="checkbox" checked>Pack<li><input type="checkbox">Ship',
  ],
  ['html', '<ul class="inline-task-list"><li class="checked">Pack<li>Ship'],
])('shows which tasks are done in %s (case %#)', async (extension, list) => {
  expect(await blocksOf(`a.${extension}`, list)).toEqual([
    'list-item: ☒ Pack',
    'list-item: ☐ Ship',
  ]);
});
