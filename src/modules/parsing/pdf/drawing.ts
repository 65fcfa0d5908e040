import { getResolvedPDFJS } from 'unpdf';
import { type SmallShape, smallShapeOf } from './drawn-boxes.js';
import type { PdfPage } from './pdf-file.js';

/** A filled shape that is no thicker than this, in points, is a line. */
const MAX_RULE_THICKNESS = 2.5;
/** A page with more rules than this is a chart or a map. */
const MAX_RULES = 20_000;
/** In square points. Only a picture is drawn by scaling one unit to more than this. */
const MIN_PICTURE_AREA = 1000;
const INVISIBLE_TEXT = 3;
/** How many numbers follow each code in a path: move, line, two kinds of curve, close. */
const OPERANDS = [2, 2, 6, 4, 0];

type Matrix = [number, number, number, number, number, number];
type Point = [number, number];

/** A glyph's position is measured from the top left corner of the page, like that of a `TextRun`. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** Whether it starts a piece of text of its own, away from where the last one ended. */
  isPlaced?: boolean;
}

/** A straight line across or down the page, `at` one coordinate and `from` … `to` in the other. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface Rules {
  across: Rule[];
  down: Rule[];
}

export interface Drawing extends Rules {
  glyphs: Glyph[];
}

/** What is drawn beside text and rules. */
interface Pictures {
  shapes: SmallShape[];
  /** In square points. */
  pictureArea: number;
  outlines: number;
  hiddenGlyphs: number;
}

// PDF.js packs fonts with this method, which Node 20 lacks, and without it lists no operators.
if (!('transferToFixedLength' in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    value(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });
}

/**
 * Reads a page's lines and the position of each glyph, which PDF.js's text content does not give.
 */
export async function drawingOf(page: PdfPage): Promise<Drawing & Pictures> {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const names = new Map<number, string>(Object.entries(OPS).map(([name, code]) => [code, name]));
  const { fnArray, argsArray } = await page.getOperatorList({
    annotationMode: AnnotationMode.DISABLE,
  });
  const interpreter = new OperatorInterpreter(page, names);
  fnArray.forEach((code, at) =>
    interpreter.follow(names.get(code), (argsArray[at] ?? []) as unknown[]),
  );
  const { glyphs, shapes, pictureArea, outlines, hiddenGlyphs } = interpreter;
  const isChart = interpreter.across.length + interpreter.down.length > MAX_RULES;
  const { across, down } = isChart ? { across: [], down: [] } : interpreter;
  return { glyphs, across, down, shapes, pictureArea, outlines, hiddenGlyphs };
}

/** Follows the graphics state and the text state of ISO 32000, sections 8.4 and 9.3. */
class OperatorInterpreter implements Drawing {
  readonly glyphs: Glyph[] = [];
  readonly across: Rule[] = [];
  readonly down: Rule[] = [];
  readonly shapes: SmallShape[] = [];
  pictureArea = 0;
  outlines = 0;
  hiddenGlyphs = 0;
  private state;
  private readonly saved: OperatorInterpreter['state'][] = [];
  private line: Matrix = [1, 0, 0, 1, 0, 0];
  private advance = 0;
  /** Where the last character ended on the page, even if it was a space. */
  private end = 0;

  constructor(
    private readonly page: PdfPage,
    private readonly names: Map<number, string>,
  ) {
    const matrix = page.getViewport({ scale: 1 }).transform as Matrix;
    this.state = {
      matrix,
      size: 0,
      unit: 0,
      rise: 0,
      leading: 0,
      scale: 1,
      letterGap: 0,
      wordGap: 0,
      isHidden: false,
      fillsWhite: false,
    };
  }

  follow(name: string | undefined, operands: unknown[]): void {
    const { state } = this;
    const [first = 0, second = 0] = operands as number[];
    switch (name) {
      case 'save':
      case 'paintFormXObjectBegin':
        this.saved.push({ ...state });
        if (operands[0]) state.matrix = multiply(state.matrix, operands[0] as Matrix);
        break;
      case 'restore':
      case 'paintFormXObjectEnd':
        this.state = this.saved.pop() ?? state;
        break;
      case 'transform': {
        const before = unitArea(state.matrix);
        state.matrix = multiply(state.matrix, operands as Matrix);
        // Pictures are not decoded, and so not listed, but the matrix that places each one is.
        const area = unitArea(state.matrix);
        if (area > MIN_PICTURE_AREA && before <= MIN_PICTURE_AREA) this.pictureArea += area;
        break;
      }
      case 'setFillRGBColor':
        state.fillsWhite = /^#(?:[ef].){3}$/.test(String(operands[0]));
        break;
      case 'setTextRenderingMode':
        state.isHidden = first === INVISIBLE_TEXT;
        break;
      case 'setFont': {
        const fonts = this.page.commonObjs;
        const id = operands[0] as string;
        const font = fonts.has(id) ? (fonts.get(id) as { fontMatrix?: Matrix } | null) : null;
        Object.assign(state, { size: second, unit: font?.fontMatrix?.[0] ?? 0.001 });
        break;
      }
      case 'setTextRise':
        state.rise = first;
        break;
      case 'setLeading':
        state.leading = first;
        break;
      case 'setHScale':
        state.scale = first / 100;
        break;
      case 'setCharSpacing':
        state.letterGap = first;
        break;
      case 'setWordSpacing':
        state.wordGap = first;
        break;
      case 'beginText':
      case 'setTextMatrix':
        this.line = (operands[0] as Matrix | undefined) ?? [1, 0, 0, 1, 0, 0];
        this.advance = 0;
        break;
      case 'setLeadingMoveText':
      case 'moveText':
        if (name !== 'moveText') state.leading = -second;
        this.moveLine(first, second);
        break;
      case 'nextLine':
        this.moveLine(0, -state.leading);
        break;
      case 'showText':
        this.show(operands[0] as Parameters<OperatorInterpreter['show']>[0]);
        break;
      case 'constructPath':
        this.paint(this.names.get(first) ?? '', (operands[1] as (Float32Array | null)[])[0]);
    }
  }

  private moveLine(x: number, y: number): void {
    this.line = multiply(this.line, [1, 0, 0, 1, x, y]);
    this.advance = 0;
  }

  private show(parts: (number | { unicode: string; width: number; isSpace: boolean })[]): void {
    const { matrix, size, unit, rise, scale, letterGap, wordGap } = this.state;
    const toPage = multiply(matrix, this.line);
    const isLevel = toPage[0] > 0 && Math.abs(toPage[1]) < 0.01 * toPage[0];
    const start = transformPoint(toPage, [this.advance, rise])[0];
    let isPlaced = Math.abs(start - this.end) > 0.1 * Math.abs(size * toPage[3]);
    for (const part of parts) {
      if (typeof part === 'number') {
        this.advance -= (part / 1000) * size * scale;
        continue;
      }
      const [left, y] = transformPoint(toPage, [this.advance, rise]);
      const width = part.width * unit * size * scale;
      const right = left + width * toPage[0];
      if (isLevel && part.unicode.trim())
        this.glyphs.push({
          text: part.unicode,
          left,
          right,
          y,
          size: Math.abs(size * toPage[3]),
          isPlaced,
        });
      isPlaced = false;
      if (this.state.isHidden) this.hiddenGlyphs++;
      this.advance += width + (letterGap + (part.isSpace ? wordGap : 0)) * scale;
    }
    this.end = transformPoint(toPage, [this.advance, rise])[0];
  }

  private paint(operator: string, path: Float32Array | null | undefined): void {
    if (!path || !/stroke|fill/i.test(operator)) return;
    const isStroked = /stroke/i.test(operator);
    let shape: Point[] = [];
    let isCurved = false;
    const points: Point[] = [];
    const lines: [Point, Point][] = [];
    for (let at = 0; at < path.length;) {
      const code = path[at] ?? 0;
      at += 1 + (OPERANDS[code] ?? 0);
      const end = transformPoint(this.state.matrix, [path[at - 2] ?? 0, path[at - 1] ?? 0]);
      const point = code === 4 ? (shape[0] ?? end) : end;
      isCurved ||= code === 2 || code === 3;
      if (code === 0) {
        if (isCurved && !isStroked) this.outlines++;
        if (!isStroked) this.addRule(shape);
        shape = [];
      } else if (isStroked && (code === 1 || code === 4)) this.addRule([...shape.slice(-1), point]);
      if (code === 1 || code === 4) lines.push([shape.at(-1) ?? point, point]);
      shape.push(point);
      points.push(point);
    }
    const isColoured = /fill/i.test(operator) && !this.state.fillsWhite;
    const small = smallShapeOf(
      points,
      lines,
      isColoured ? 'colour' : isStroked ? 'stroke' : 'white',
    );
    if (small) this.shapes.push(small);
    if (isCurved && !isStroked) this.outlines++;
    if (!isStroked) this.addRule(shape);
  }

  /** Adds the shape if it is long and thin. */
  private addRule(shape: Point[]): void {
    if (shape.length < 2 || shape.length > 10) return;
    const extent = (values: number[]) => ({ from: Math.min(...values), to: Math.max(...values) });
    const [x, y] = [extent(shape.map(([value]) => value)), extent(shape.map(([, value]) => value))];
    const [isFlat, isNarrow] = [y, x].map(({ from, to }) => to - from <= MAX_RULE_THICKNESS);
    if (isFlat && !isNarrow) this.across.push({ ...x, at: (y.from + y.to) / 2 });
    if (isNarrow && !isFlat) this.down.push({ ...y, at: (x.from + x.to) / 2 });
  }
}

function unitArea([a, b, c, d]: Matrix): number {
  return Math.abs(a * d - b * c);
}

function transformPoint(matrix: Matrix, [x, y]: Point): Point {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

function multiply(outer: Matrix, inner: Matrix): Matrix {
  const linear: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [
    ...transformPoint(linear, [inner[0], inner[1]]),
    ...transformPoint(linear, [inner[2], inner[3]]),
    ...transformPoint(outer, [inner[4], inner[5]]),
  ];
}
