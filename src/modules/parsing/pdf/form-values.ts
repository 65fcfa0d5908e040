import { checkBox } from '../icons.js';
import type { Rule } from './drawing.js';
import type { PdfPage, TextRun } from './pdf-file.js';

/** The flags of an annotation that keep it off the screen: Invisible, Hidden and NoView. */
const HIDDEN_FLAGS = 0b100011;
const MAX_FIELDS = 2000;
const USUAL_SIZE = 10;
/** What a form prints where a value is to be written. */
const BLANK = /[_…\s]+$|\.{3,}$/;

/** The part of what PDF.js says of an annotation that is read here. */
interface Annotation {
  subtype?: string;
  annotationFlags: number;
  rect: number[];
  quadPoints?: Float32Array | null;
  contentsObj?: { str: string };
  fieldType?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  password?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string | null;
}

export interface FormField {
  value: string;
  isBox: boolean;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Reads a page's annotations: the values of form fields, and strike-out lines. */
export async function annotationsOf(
  page: PdfPage,
): Promise<{ fields: FormField[]; strikes: Rule[] }> {
  const viewport = page.getViewport({ scale: 1 });
  const boxOf = (corners: number[]) => {
    const [x = 0, y = 0, otherX = 0, otherY = 0] = viewport.convertToViewportRectangle(
      corners,
    ) as number[];
    return {
      left: Math.min(x, otherX),
      right: Math.max(x, otherX),
      top: Math.min(y, otherY),
      bottom: Math.max(y, otherY),
    };
  };
  const all = (await page.getAnnotations()) as Annotation[];
  const shown = all.filter(({ annotationFlags }) => !(annotationFlags & HIDDEN_FLAGS));
  const fields = shown.flatMap((annotation) => {
    const value = valueOf(annotation).replace(/\s+/g, ' ').trim();
    return value ? { value, isBox: annotation.fieldType === 'Btn', ...boxOf(annotation.rect) } : [];
  });
  const strikes = shown
    .filter(({ subtype }) => subtype === 'StrikeOut')
    .flatMap(({ rect, quadPoints }) => (quadPoints ? cornersOf(quadPoints) : [rect]))
    .map(boxOf)
    .map(({ left, right, top, bottom }) => ({ at: (top + bottom) / 2, from: left, to: right }));
  return { fields: fields.slice(0, MAX_FIELDS), strikes };
}

function cornersOf(points: Float32Array): number[][] {
  return Array.from({ length: points.length / 8 }, (_, quad) =>
    [0, 1, 6, 7].map((at) => points[8 * quad + at] ?? 0),
  );
}

function valueOf(annotation: Annotation): string {
  const { subtype, fieldType, fieldValue, options, exportValue, buttonValue } = annotation;
  if (subtype === 'FreeText') return annotation.contentsObj?.str ?? '';
  if (annotation.checkBox) return checkBox(fieldValue === exportValue && fieldValue !== 'Off');
  if (annotation.radioButton) return checkBox(!!fieldValue && fieldValue === buttonValue);
  if ((fieldType !== 'Tx' && fieldType !== 'Ch') || annotation.password) return '';
  return [fieldValue ?? []]
    .flat()
    .map((value) => options?.find((option) => option.exportValue === value)?.displayValue ?? value)
    .join(', ');
}

/** Puts each value with the label that stands beside or above it, or else where it stands itself. */
export function withFormValues(drawn: TextRun[], fields: FormField[]): TextRun[] {
  const runs = [...drawn];
  const filled = new Set<TextRun>();
  const inRows = new Set(
    fields.filter((field) =>
      fields.some(
        (other) => other !== field && other.top < field.bottom && other.bottom > field.top,
      ),
    ),
  );
  for (const field of fields.toSorted((a, b) => a.left - b.left)) {
    const { value, isBox, left, right, top, bottom } = field;
    const isLevel = (run: TextRun) => run.y > top && run.y - 0.7 * run.size < bottom;
    const level = runs.filter(isLevel).sort((a, b) => a.left - b.left);
    const before = level.findLast((run) => run.left < left);
    const after = level.find((run) => run.left >= left && run.left - right < 2 * run.size);
    // In a table of boxes, one that is alone in its row still belongs to its column.
    const isAlone = !fields.some(
      (other) =>
        inRows.has(other) &&
        (other === field || (isBox && !!before && other.isBox && Math.abs(other.left - left) < 1)),
    );
    const over = isAlone && !before ? labelOver(field, runs) : undefined;
    const label =
      over ?? (before && (isAlone || /[:：]_*$/.test(before.text.trim())) ? before : undefined);
    if (isBox && after) {
      Object.assign(after, { text: `${value} ${after.text}`, left, standsAlone: true });
    } else if (label && !filled.has(label)) {
      const name = label.text.replace(BLANK, '');
      const goesOn = after !== undefined || /[:：?？]$/.test(name) || !name;
      Object.assign(label, { text: `${name}${goesOn ? '' : ':'} ${value}`, standsAlone: !after });
      if (label === before && after) label.right = Math.max(label.right, right);
      filled.add(label);
    } else {
      const previous =
        before ?? runs.findLast((run) => run.y <= top && (run.left < right || !isAlone));
      const { size = USUAL_SIZE } = previous ?? {};
      const y = before?.y ?? Math.min(bottom, top + 1.2 * size);
      const end = Math.min(right - size, left + 0.5 * size * value.length);
      const run = { text: value, left, right: end, y, size, monospace: false, standsAlone: true };
      runs.splice(previous ? runs.indexOf(previous) + 1 : 0, 0, run);
      filled.add(run);
    }
  }
  return runs;
}

function labelOver({ left, right, top }: FormField, runs: TextRun[]): TextRun | undefined {
  return runs.findLast(
    (run) => run.y <= top && top - run.y < 1.2 * run.size && run.left < right && run.right > left,
  );
}
