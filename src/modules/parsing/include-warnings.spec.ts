import { described, parse } from '../../../test/support/parsed-blocks.js';

it.each([
  ['md', '--8<-- "src/app.py"'],
  ['md', '{* src/app.py hl[2] *}'],
  ['md', '<<< src/app.py{2}'],
  ['md', '{{< readfile file="src/app.py" >}}'],
  ['md', '{% include "src/app.py" %}'],
  ['rst', '.. literalinclude:: src/app.py'],
  ['adoc', 'include::src/app.py[tag=a]'],
])('warns that a file is missing from %s where it says %s', async (extension, line) => {
  const document = await parse(`a.${extension}`, `Run it.\n\n${line}\n`);
  expect(described(document)).toEqual(['paragraph: Run it.']);
  expect(document.warnings).toEqual([expect.stringMatching(/^includes src\/app\.py, which/)]);
});
