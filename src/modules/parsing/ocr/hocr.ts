import { Parser } from 'htmlparser2';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface HocrWord extends Box {
  text: string;
  confidence: number;
}

export interface HocrLine extends Box {
  /** The slope of the baseline, which starts at `y`. */
  slope: number;
  y: number;
  /** The height from ascenders to descenders. */
  size: number;
  words: HocrWord[];
}

const LINE = /^ocr_(?:line|header|caption|textfloat)$/;

/** The lines of one page of Tesseract's hOCR, with the page turned so that most of them are upright. */
export function linesOfHocr(hocr: string): { height: number; lines: HocrLine[] } {
  let page = boxOf('');
  let word: HocrWord | undefined;
  const byAngle = new Map<number, HocrLine[]>();
  let [line, angle]: [HocrLine | undefined, number] = [undefined, 0];
  const parser = new Parser({
    onopentag(_, { class: kind = '', title = '' }) {
      if (kind === 'ocr_page') page = boxOf(title);
      else if (kind === 'ocrx_word') {
        const [confidence = 0] = numbersOf(title, 'x_wconf');
        line?.words.push((word = { ...upright(boxOf(title), angle, page), text: '', confidence }));
      } else if (LINE.test(kind)) {
        [angle = 0] = numbersOf(title, 'textangle');
        const box = upright(boxOf(title), angle, page);
        const [size = box.bottom - box.top] = numbersOf(title, 'x_size');
        // A line that was turned has no baseline.
        const [slope = 0, rise = -0.2 * size] = numbersOf(title, 'baseline');
        line = { ...box, slope, y: box.bottom + rise, size, words: [] };
        byAngle.set(angle, [...(byAngle.get(angle) ?? []), line]);
      }
    },
    ontext(text) {
      if (word) word.text += text;
    },
    onclosetag(name) {
      if (name === 'span') word = undefined;
    },
  });
  parser.end(hocr);
  const wordsIn = (lines: HocrLine[]) => lines.flatMap(({ words }) => words).length;
  const [[turn, lines] = [0, []]] = [...byAngle].sort((a, b) => wordsIn(b[1]) - wordsIn(a[1]));
  return { height: upright(page, turn, page).bottom, lines };
}

/** Rotates a box to upright. `angle` is the text's anticlockwise rotation in degrees. */
function upright(box: Box, angle: number, { right: width, bottom: height }: Box): Box {
  if (angle < 90) return box;
  const turned = { left: height - box.bottom, top: box.left, right: height - box.top };
  const page = { left: 0, top: 0, right: height, bottom: width };
  return upright({ ...turned, bottom: box.right }, angle - 90, page);
}

function boxOf(title: string): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = numbersOf(title, 'bbox');
  return { left, top, right, bottom };
}

function numbersOf(title: string, property: string): number[] {
  const found = title.split('; ').find((part) => part.startsWith(`${property} `));
  return found?.split(' ').slice(1).map(Number) ?? [];
}
