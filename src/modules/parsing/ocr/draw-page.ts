import { PDFiumLibrary } from '@hyzyla/pdfium';
import { damagedPicture, type PagePicture } from './tesseract.js';

const DPI = 300;
const POINTS_PER_INCH = 72;
/** A little more than a sheet of A4. Some scanners give a page one point for each pixel. */
const MAX_PIXELS = 10_000_000;
const MAX_SIDE_PIXELS = 20_000;

let library: ReturnType<typeof PDFiumLibrary.init> | undefined;

/** Renders a page of a PDF in greyscale. It uses PDFium, as PDF.js would need a native canvas. */
export async function drawPage(bytes: Uint8Array, number: number): Promise<PagePicture> {
  const pdfium = await (library ??= PDFiumLibrary.init());
  const pdf = await pdfium.loadDocument(bytes).catch(() => Promise.reject(damagedPicture()));
  try {
    const page = pdf.getPage(number - 1);
    const { originalWidth: across, originalHeight: down } = page.getOriginalSize();
    const scale = Math.min(
      DPI / POINTS_PER_INCH,
      Math.sqrt(MAX_PIXELS / (across * down)),
      MAX_SIDE_PIXELS / Math.max(across, down),
    );
    const { width, height, data } = await page.render({ scale, colorSpace: 'Gray' });
    return { bytes: Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]), dpi: DPI };
  } finally {
    pdf.destroy();
  }
}
