import { execFile, spawnSync } from 'node:child_process';
import { PARSING_LIMITS } from '../limits.js';
import { UnreadableDocument } from '../unreadable-document.js';

const LANGUAGES = ['eng', 'chi_sim', 'chi_tra', 'osd'] as const;
/** The names of Tesseract's data: English, both ways to write Chinese, and which way is up. */
export type Language = (typeof LANGUAGES)[number];

/**
 * Tesseract's page segmentation modes. `rows` keeps table rows whole, and `turned` detects
 * orientation.
 */
const LAYOUTS = { rows: '4', turned: '1' };
const MAX_OUTPUT_BYTES = 32 * 2 ** 20;

export interface Attempt {
  /** The preferred language comes first. */
  languages: Language[];
  layout: keyof typeof LAYOUTS;
}

export interface PagePicture {
  /** Tesseract reads anything that is no picture as a list of files to open, so check it first. */
  bytes: Uint8Array;
  /** The page of a TIFF, counted from 0. */
  frame?: number;
  dpi?: number;
}

let installed: Language[] | undefined;

/**
 * The installed languages, or none without Tesseract. The result is cached for the life of the
 * process.
 */
export function installedLanguages(): Language[] {
  if (installed) return installed;
  const { output } = spawnSync('tesseract', ['--list-langs'], { encoding: 'utf8' });
  const listed = (output as typeof output | null)?.[1]?.split(/\s+/) ?? [];
  const known = LANGUAGES.filter((language) => listed.includes(language));
  return (installed = known.includes('eng') ? known : []);
}

/** Runs Tesseract on one page, with one thread, and resolves to its hOCR. */
export function runTesseract(
  { bytes, frame, dpi }: PagePicture,
  { languages, layout }: Attempt,
  signal: AbortSignal,
): Promise<string> {
  const options = [
    ...['-l', languages.join('+'), '--psm', LAYOUTS[layout], '-c', 'tessedit_create_hocr=1'],
    ...(frame === undefined ? [] : ['-c', `tessedit_page_number=${frame}`]),
    ...(dpi ? ['--dpi', `${Math.round(dpi)}`] : []),
  ];
  return new Promise((resolve, reject) => {
    const child = execFile(
      'tesseract',
      ['stdin', 'stdout', ...options],
      {
        env: { ...process.env, OMP_THREAD_LIMIT: '1' },
        timeout: PARSING_LIMITS.ocrPageSeconds * 1000,
        killSignal: 'SIGKILL',
        maxBuffer: MAX_OUTPUT_BYTES,
        signal,
      },
      (error, hocr) => {
        if (error && (signal.aborted || 'syscall' in error))
          reject(new Error('Tesseract could not run.', { cause: error }));
        else if (error?.killed) reject(tooSlow());
        else if (error || !hocr.includes('ocr_page')) reject(damagedPicture());
        else resolve(hocr);
      },
    );
    // Tesseract may close its input early, and its exit code then gives the reason.
    child.stdin?.on('error', () => undefined).end(bytes);
  });
}

export function damagedPicture(): UnreadableDocument {
  return new UnreadableDocument('DOCUMENT_DAMAGED', 'has a damaged picture. Export it again.');
}

function tooSlow(): UnreadableDocument {
  const reason = `has a page that takes OCR more than ${PARSING_LIMITS.ocrPageSeconds} seconds. Scan it again, at 300 dpi.`;
  return new UnreadableDocument('DOCUMENT_TOO_COMPLEX', reason);
}
