import type { Span } from '../../document-model.js';
import type { Site } from '../site.js';

/** A place in a text that stands for another file. */
export interface Include extends Span {
  /** The path of the file, as written. */
  target: string;
  /** The folders that the target may be relative to, in the order in which to try them. */
  from: string[];
  /** The part that is asked for, or undefined if the file has none. Left out, it is the whole. */
  select?: (text: string) => string | undefined;
  /** What the text is read as. Only a source or a listing may include further files. */
  as: 'source' | 'listing' | 'code';
  /** Writes the text in the page's own syntax. */
  write?: (text: string) => string;
}

/** Where a text that may have includes comes from. Paths are from the top of the repository. */
export interface Origin {
  page: string;
  /** The page, or a file that it includes. */
  file: string;
  site?: Site;
  /** The site's bases, or else every folder from the file's up. */
  bases: string[];
  /** Whether the text stands inside a code block. */
  isListing: boolean;
  /** The AsciiDoc lines so far that set attributes or conditions. */
  preamble: string[];
}

/** Yields the includes of a text in order. Each is resolved before the next one is asked for. */
export type IncludeFinder = (text: string, origin: Origin) => Iterable<Include>;
