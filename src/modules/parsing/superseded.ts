import { CHUNKER_VERSION } from './chunk-document.js';
import { isOutdated, PARSER_VERSIONS, PDF_WITHOUT_OCR } from './formats.js';

const compareVersions = new Intl.Collator('en', { numeric: true }).compare;
const nameIn = (version: string) => version.replace(/-\d.*$/, '');

/**
 * Whether this release reads a document better than the one that stored it. What a later release
 * stored is left alone, or the two would undo each other's work during a rolling upgrade.
 */
export function isSuperseded(stored: { parserVersion: string; chunkerVersion: string }): boolean {
  const format = nameIn(stored.parserVersion);
  const parser = PARSER_VERSIONS.split(' ').find((version) => nameIn(version) === format);
  if (parser === undefined) return false;
  const comparisons = [
    stored.parserVersion === PDF_WITHOUT_OCR
      ? -Number(isOutdated(PDF_WITHOUT_OCR))
      : compareVersions(stored.parserVersion, parser),
    compareVersions(stored.chunkerVersion, CHUNKER_VERSION),
  ];
  return (
    comparisons.some((comparison) => comparison < 0) &&
    comparisons.every((comparison) => comparison <= 0)
  );
}
