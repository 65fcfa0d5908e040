import { described, rowsOf } from '../../../../test/support/parsed-blocks.js';
import { linesAt, pdf } from '../../../../test/support/pdf.js';
import { draftOf } from '../draft.js';
import { parseDocument } from '../parse-document.js';
import { recognisedPage } from './recognised-page.js';

const SCAN = 'q 600 0 0 800 0 0 cm Q\n';
const TEXT = linesAt(600, 'The relay listens on port 7401.');

/** As Tesseract writes it. A character is 12 pixels wide, and `word@40` has that confidence. */
function hocr(lines: string[], { upsideDown = false } = {}): string {
  const box = (left, top, right, bottom) =>
    upsideDown
      ? `bbox ${1200 - right} ${1600 - bottom} ${1200 - left} ${1600 - top}`
      : `bbox ${left} ${top} ${right} ${bottom}`;
  const spans = lines.map((line, row) => {
    const [top, bottom] = [400 + 32 * row, 424 + 32 * row];
    const words = [...line.matchAll(/([^\s@]+)(?:@(\d+))?/g)].map(
      ({ 1: text, 2: confidence = 95, index }) =>
        `<span class='ocrx_word' title='${box(100 + 12 * index, top, 100 + 12 * (index + text.length), bottom)}; x_wconf ${confidence}'>${text}</span>`,
    );
    const lie = upsideDown ? 'textangle 180' : 'baseline 0 -5';
    return `<span class='ocr_line' title="${box(100, top, 100 + 12 * line.length, bottom)}; ${lie}; x_size 24">${words.join('\n')}</span>`;
  });
  return `<div class='ocr_page' title='image "stdin"; bbox 0 0 1200 1600'>${spans.join('\n')}</div>`;
}

function bitmap(width: number, height: number): Buffer {
  const header = Buffer.alloc(54).fill('BM', 0, 2);
  [40, width, height].forEach((value, at) => header.writeUInt32LE(value, 14 + 4 * at));
  return header;
}

const read = (documentId, bytes, ...pages) =>
  parseDocument({ documentId, bytes, ocr: { readsChinese: true, pages } });
const picture = (lines, options?) =>
  read('a.bmp', bitmap(1200, 1600), recognisedPage(hocr(lines, options), 1));
const refusal = (documentId, bytes, ocr?) =>
  parseDocument({ documentId, bytes, ocr }).catch((error) => error);

describe('a PDF', () => {
  it('asks for OCR of scans, with or without a stamp, and of no blank page or illustrated text', async () => {
    const stamped = SCAN + linesAt(20, 'Scanned with a phone');
    const illustrated = SCAN + linesAt(600, ...Array(5).fill('The relay listens on port 7401.'));
    const logo = 'q 60 0 0 60 0 0 cm Q';
    const bytes = pdf([TEXT, SCAN, '', stamped, illustrated, logo]);
    expect((await refusal('a.pdf', bytes, { readsChinese: true })).pages).toEqual([2, 4]);
  });

  it('marks only what OCR read, and names the page with an unsure figure', async () => {
    const sure = recognisedPage(hocr(['The pump runs for 450 hours.']), 2);
    const unsure = recognisedPage(hocr(['The valve of the second pump opens at 8@40']), 3);
    const document = await read('a.pdf', pdf([TEXT, SCAN, SCAN]), sure, unsure);
    expect(document.blocks.map(({ page, ocr }) => [page, ocr])).toEqual([
      [1, undefined],
      [2, true],
      [3, true],
    ]);
    expect(document.warnings).toEqual([expect.stringMatching(/^is doubtful on page 3, /)]);
  });

  it('marks the text that a scanner hid under its picture, and does not read it again', async () => {
    const { blocks } = await read('a.pdf', pdf([`${SCAN}3 Tr ${TEXT}`]));
    expect(blocks).toMatchObject([{ kind: 'paragraph', ocr: true }]);
  });

  it('says what to install, and is read again later, where there is no Tesseract', async () => {
    expect(await draftOf({ documentId: 'a.pdf', bytes: pdf([TEXT, SCAN, SCAN]) })).toMatchObject({
      warnings: [expect.stringMatching(/^a\.pdf was not read on pages 2-3, .*tesseract-ocr/)],
      parserVersion: expect.stringMatching(/-without-ocr$/),
    });
    expect(await refusal('a.pdf', pdf([SCAN]))).toMatchObject({
      code: 'DOCUMENT_HAS_NO_TEXT',
      message: expect.stringContaining('apt-get install tesseract-ocr'),
    });
  });

  it('is refused before any OCR if it has too many scans', async () => {
    const error = await refusal('a.pdf', pdf(Array(201).fill(SCAN)), { readsChinese: true });
    expect(error.message).toBe('a.pdf has more than 200 scanned pages. Split it.');
  });
});

describe('a picture', () => {
  it.each([false, true])('gives each row its header (upside down: %s)', async (upsideDown) => {
    const lines = ['Model  | Flow', 'Alpha    120 l/min', 'Bravo  | 340 l/min'];
    expect(rowsOf(await picture(lines, { upsideDown }))).toEqual([
      'Model: Alpha; Flow: 120 l/min',
      'Model: Bravo; Flow: 340 l/min',
    ]);
  });

  it('has no spaces between Chinese words, no specks, and bullets for what they are read as', async () => {
    const lines = ['网关 监听 7401 端口 。', 'wv@12 rn@30', 'e Wear gloves.'];
    expect(described(await picture(lines))).toEqual([
      'paragraph: 网关监听 7401 端口。',
      'list-item: Wear gloves. < 网关监听 7401 端口。',
    ]);
  });

  it.each([[[]], [['Acme', 'Pumps for every home']], [['File    Edit    View', 'Save changes']]])(
    'is no document with only %j',
    async (lines) => {
      await expect(picture(lines)).rejects.toHaveProperty('code', 'DOCUMENT_HAS_NO_TEXT');
    },
  );

  it.each([
    [bitmap(64, 64), 'DOCUMENT_HAS_NO_TEXT'],
    [bitmap(9000, 9000), 'DOCUMENT_TOO_LARGE'],
    [Buffer.from('other.png\n'), 'UNSUPPORTED_FORMAT'],
  ])('is refused by its header alone (case %#)', async (bytes, code) => {
    expect((await refusal('a.png', bytes, { readsChinese: true })).code).toBe(code);
  });
});
