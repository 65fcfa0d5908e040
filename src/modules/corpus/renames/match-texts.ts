import { posix } from 'node:path';
import { hashesIn, SKETCH_SIZE } from '../../parsing/index.js';

export interface SketchedText {
  documentId: string;
  sourceSha256: string;
  sketch: Uint8Array;
}

export interface Match<Text> {
  source: Text;
  target: Text;
  /** Whether the two have the same bytes. */
  unedited: boolean;
}

/** The share of a text that a rename must keep. Git uses the same threshold. */
const MIN_SIMILARITY = 0.5;
const MIN_SHARED_HASHES = 2;
/** A smaller part of a long text may be found in another by chance. */
const MIN_CONTAINED_HASHES = 8;

/**
 * Finds which `targets` continue the text of which `sources`: whole, edited, split off or merged
 * in. Wording found in several sources, in several targets or in any of `others` is boilerplate and
 * is ignored, so one form filled in for two people is not one document.
 */
export function matchTexts<Text extends SketchedText>(
  sources: Text[],
  targets: Text[],
  others: SketchedText[] = [],
): Match<Text>[] {
  const boilerplate = new Set(others.flatMap(({ sketch }) => hashesIn(sketch)));
  const sourceOf = indexByHash(sources, boilerplate);
  indexByHash(targets, boilerplate);
  const copies = new Map<string, Text[]>();
  for (const source of sources) {
    const same = copies.get(source.sourceSha256);
    if (same) same.push(source);
    else copies.set(source.sourceSha256, [source]);
  }

  return targets.flatMap((target): Match<Text>[] => {
    if (target.sketch.length === 0) return [];
    const same = copies.get(target.sourceSha256) ?? [];
    const name = posix.basename(target.documentId);
    const copy = same.find(({ documentId }) => posix.basename(documentId) === name) ?? same[0];
    if (copy) return [{ source: copy, target, unedited: true }];
    const related = hashesIn(target.sketch).flatMap((hash) =>
      boilerplate.has(hash) ? [] : (sourceOf.get(hash) ?? []),
    );
    return [...new Set(related)]
      .filter((source) => areSimilar(source, target, boilerplate))
      .map((source) => ({ source, target, unedited: false }));
  });
}

/**
 * Maps each hash to the first text that has it, and adds to `shared` each hash that two texts have.
 */
function indexByHash<Text extends SketchedText>(texts: Text[], shared: Set<number>) {
  const holders = new Map<number, Text>();
  for (const text of texts) {
    for (const hash of hashesIn(text.sketch)) {
      if (holders.has(hash)) shared.add(hash);
      else holders.set(hash, text);
    }
  }
  return holders;
}

function areSimilar(source: SketchedText, target: SketchedText, boilerplate: Set<number>): boolean {
  const [sourceHashes, targetHashes] = [hashesIn(source.sketch), hashesIn(target.sketch)];
  // A full sketch is truncated, so hashes above its last one are unknown.
  const ceiling = Math.min(
    sourceHashes[SKETCH_SIZE - 1] ?? Infinity,
    targetHashes[SKETCH_SIZE - 1] ?? Infinity,
  );
  const counts = (hash: number) => hash <= ceiling && !boilerplate.has(hash);
  const [left, right] = [sourceHashes.filter(counts), new Set(targetHashes.filter(counts))];
  return isSameDocument(left.filter((hash) => right.has(hash)).length, left.length, right.size);
}

/** Whether two texts are one document, given their counts of hashes and the count in common. */
export function isSameDocument(shared: number, firstCount: number, secondCount: number): boolean {
  const whole =
    shared >= MIN_CONTAINED_HASHES
      ? Math.min(firstCount, secondCount)
      : (firstCount + secondCount) / 2;
  return shared >= MIN_SHARED_HASHES && shared >= MIN_SIMILARITY * whole;
}
