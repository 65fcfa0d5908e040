import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { recognisedPage } from './recognised-page.js';
import type { RecognisedPage } from './recognition.js';
import { type Attempt, installedLanguages, type PagePicture, runTesseract } from './tesseract.js';

const PAGE_CONCURRENCY = Math.min(4, Math.max(2, availableParallelism() - 1));

/** Tried in order, each only if the best confidence so far is under its `below`. */
const ATTEMPTS: (Attempt & { below: number })[] = [
  { languages: ['eng', 'chi_sim'], layout: 'rows', below: Infinity },
  { languages: ['chi_sim', 'chi_tra', 'eng'], layout: 'rows', below: 85 },
  { languages: ['eng', 'chi_sim'], layout: 'turned', below: 60 },
];

/** Runs Tesseract on a few pages at a time. Documents take turns, so a long scan holds up no other. */
export class Recogniser {
  private readonly sharedLimit = pLimit(PAGE_CONCURRENCY);
  private readonly shutdown = new AbortController();

  async recognise(
    numbers: number[],
    pictureOf: (page: number) => Promise<PagePicture>,
  ): Promise<RecognisedPage[]> {
    const documentLimit = pLimit(PAGE_CONCURRENCY);
    const read = async (number: number) => this.bestReading(await pictureOf(number), number);
    try {
      return await Promise.all(
        numbers.map((number) => documentLimit(() => this.sharedLimit(read, number))),
      );
    } finally {
      documentLimit.clearQueue();
    }
  }

  stop(): void {
    this.shutdown.abort();
  }

  private async bestReading(picture: PagePicture, number: number): Promise<RecognisedPage> {
    const installed = installedLanguages();
    let best = recognisedPage('', number);
    for (const [index, { languages: wanted, layout, below }] of ATTEMPTS.entries()) {
      const languages = wanted.filter((language) => installed.includes(language));
      // Another language finds no words where the first found none.
      const mayHelp =
        layout === 'turned' ? installed.includes('osd') : languages.length > 1 && best.confidence;
      if (index > 0 && (best.confidence >= below || !mayHelp)) continue;
      const hocr = await runTesseract(picture, { languages, layout }, this.shutdown.signal);
      const page = recognisedPage(hocr, number);
      // In that layout, Tesseract often leaves out a table's shortest cells.
      const hasCells = page.runs.some(({ y }, at) => y === page.runs[at - 1]?.y);
      page.isDoubtful ||= layout === 'turned' && hasCells;
      if (page.confidence >= best.confidence) best = page;
    }
    return best;
  }
}
