import { checkBox } from '../icons.js';
import type { Glyph } from './drawing.js';
import type { FormField } from './form-values.js';

/** The side of a check box, in points. A bullet is smaller. */
const SIDE = { least: 6.5, most: 16 };
const MAX_SHAPES = 1000;

/** A path that is no larger than a check box. */
export interface SmallShape {
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The lengths of its straight parts, by their direction. */
  level: number;
  slanted: number;
  paint: 'stroke' | 'white' | 'colour';
}

type Point = [number, number];

/** `lines` are the straight parts of a path that runs through `points`. */
export function smallShapeOf(
  points: Point[],
  lines: [Point, Point][],
  paint: SmallShape['paint'],
): SmallShape | undefined {
  if (points.length < 2 || points.length > 40) return undefined;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  if (Math.max(right - left, bottom - top) > SIDE.most) return undefined;
  const shape = { left, right, top, bottom, level: 0, slanted: 0, paint };
  for (const [[x, y], [toX, toY]] of lines) {
    const isLevel = Math.min(Math.abs(toX - x), Math.abs(toY - y)) < 0.2;
    shape[isLevel ? 'level' : 'slanted'] += Math.hypot(toX - x, toY - y);
  }
  return shape;
}

/** The check boxes of a form that was printed or flattened: squares that are empty, ticked or crossed. */
export function drawnBoxes(
  shapes: SmallShape[],
  glyphs: Glyph[],
  fields: FormField[],
): FormField[] {
  if (shapes.length > MAX_SHAPES) return [];
  const boxes: FormField[] = [];
  for (const square of shapes.filter(isSquare)) {
    const { left, right, top, bottom } = square;
    const holds = (x: number, y: number) => left < x && x < right && top < y && y < bottom;
    const isInside = (shape: FormField | SmallShape) =>
      holds((shape.left + shape.right) / 2, (shape.top + shape.bottom) / 2);
    const isLevel = ({ y, size }: Glyph) => top < y - size / 3 && y - size / 3 < bottom;
    const beside = glyphs.filter(isLevel);
    const isWritten = beside.some((glyph) => left < glyph.right - 1 && glyph.left + 1 < right);
    if (beside.length === 0 || isWritten || [...fields, ...boxes].some(isInside)) continue;
    const within = shapes.filter(isInside);
    const marks = within.filter((shape) => !isSquare(shape));
    const isTicked = marks.length > 0 && marks.every(({ level, slanted }) => slanted > 4 * level);
    // A square of colour is the key of a chart.
    const isEmpty =
      marks.length === 0 &&
      within.some(({ paint }) => paint === 'stroke') &&
      within.every(({ paint }) => paint !== 'colour');
    if (isTicked || isEmpty)
      boxes.push({ value: checkBox(isTicked), isBox: true, left, right, top, bottom });
  }
  return boxes;
}

function isSquare({ left, right, top, bottom, level, slanted }: SmallShape): boolean {
  const side = right - left;
  const isEven = side >= SIDE.least && Math.abs(bottom - top - side) < 1;
  return isEven && level > 2 * side && slanted < 1;
}
