import { posix } from 'node:path';
import { hashesIn, SKETCH_SIZE } from '../../parsing/index.js';

export interface Sketched {
  documentId: string;
  sourceSha256: string;
  sketch: Uint8Array;
}

export interface Match<Text> {
  source: Text;
  target: Text;
  /** The same bytes. */
  unedited: boolean;
}

/** As for git, half of the text. */
const LEAST_SHARE = 0.5;
const LEAST_SHARED_HASHES = 2;
/** A smaller part of a long text may be found in another by chance. */
const LEAST_CONTAINED_HASHES = 8;

/**
 * Which `targets` carry on the text of which `sources`: whole, edited, split off or merged in.
 * Wording that several sources, several targets or any of `others` have is a template's, and counts
 * for nothing. So one form that is filled in for two people is not one document.
 */
export function matchTexts<Text extends Sketched>(
  sources: Text[],
  targets: Text[],
  others: Sketched[] = [],
): Match<Text>[] {
  const boilerplate = new Set(others.flatMap(({ sketch }) => hashesIn(sketch)));
  const sourceOf = soleHolders(sources, boilerplate);
  soleHolders(targets, boilerplate);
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
      .filter((source) => resemble(source, target, boilerplate))
      .map((source) => ({ source, target, unedited: false }));
  });
}

/** Adds to `shared` each hash that two of `texts` have. */
function soleHolders<Text extends Sketched>(texts: Text[], shared: Set<number>) {
  const holders = new Map<number, Text>();
  for (const text of texts) {
    for (const hash of hashesIn(text.sketch)) {
      if (holders.has(hash)) shared.add(hash);
      else holders.set(hash, text);
    }
  }
  return holders;
}

function resemble(one: Sketched, other: Sketched, boilerplate: Set<number>): boolean {
  const [some, others] = [hashesIn(one.sketch), hashesIn(other.sketch)];
  // A full sketch says nothing about hashes above its last.
  const ceiling = Math.min(some[SKETCH_SIZE - 1] ?? Infinity, others[SKETCH_SIZE - 1] ?? Infinity);
  const counts = (hash: number) => hash <= ceiling && !boilerplate.has(hash);
  const [left, right] = [some.filter(counts), new Set(others.filter(counts))];
  return sharesEnough(left.filter((hash) => right.has(hash)).length, left.length, right.size);
}

/** Whether two texts with so many hashes each, and so many in common, are one document. */
export function sharesEnough(shared: number, some: number, others: number): boolean {
  const whole = shared >= LEAST_CONTAINED_HASHES ? Math.min(some, others) : (some + others) / 2;
  return shared >= LEAST_SHARED_HASHES && shared >= LEAST_SHARE * whole;
}
