import { Illustrations } from './illustrations.js';

function shows(source: string, documentId: string): boolean {
  const illustrations = new Illustrations();
  illustrations.addPage(source);
  return illustrations.has(documentId);
}

it.each([
  ['![The form](../img/sign-in.png "Title")', 'img/sign-in.png'],
  ['![](/img/sign%20in.png)', 'static/img/sign in.png'],
  ['<img\n  src="a/b.jpg">', 'a/b.jpg'],
  ['.. figure:: shots/一.png', 'shots/一.png'],
  ['image::b.png[Form]', 'images/b@2x.png'],
  ['[form]: b.png', 'b.png'],
  ["import form from './b.webp';", 'b.webp'],
])('knows that %j shows %s', (source, documentId) => {
  expect(shows(source, documentId)).toBe(true);
});

it.each([
  ['See [the signed copy](scan.png).', 'scan.png'],
  ['![](rescan.png)', 'scan.png'],
  ['![](scan.png)', 'scan.md'],
])('knows that %j does not show %s', (source, documentId) => {
  expect(shows(source, documentId)).toBe(false);
});
