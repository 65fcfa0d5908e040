import { deflateSync } from 'node:zlib';
import { drawPage } from '../../src/modules/parsing/ocr/draw-page.js';
import { linesAt, pdf } from '../../test/support/pdf.js';

const LINE =
  'The relay listens on port 7401, and closes a connection that has been idle for 45 seconds.';

/** A PDF of pictures at 300 dpi, each of a page with 12 lines of text. */
export async function madeUpScan(pages: number): Promise<Buffer> {
  const { bytes } = await drawPage(pdf([linesAt(680, ...Array<string>(12).fill(LINE))]), 1);
  const end = bytes.indexOf(10);
  const [, width = '', height = ''] = Buffer.from(bytes.subarray(0, end)).toString().split(' ');
  const data = deflateSync(bytes.subarray(end + 1)).toString('hex');
  const picture = `BI /W ${width} /H ${height} /CS /G /BPC 8 /F [/AHx /Fl] ID ${data}> EI`;
  return pdf(Array<string>(pages).fill(`q 600 0 0 800 0 0 cm ${picture} Q`));
}
