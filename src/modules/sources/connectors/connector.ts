export const SOURCE_KINDS = ['git', 'website', 's3'] as const;

export type SourceKind = (typeof SOURCE_KINDS)[number];

/** The settings of a source that are not secret, and are shown to anyone who can list it. */
export interface SourceOptions {
  /** Globs below the source's root, as for `footnote ingest`. */
  include?: string[];
  exclude?: string[];
  /** Git and S3: the published site that citations link to, as for `ingest --base-url`. */
  baseUrl?: string;
  /** Git: a branch or a tag. By default, the remote's own default branch. */
  branch?: string;
  /** Git: only this folder is read, and paths are relative to it. */
  folder?: string;
  /** Git over SSH: the server's public key. By default, the key seen first is required from then on. */
  hostKey?: string;
  /** S3: a server other than Amazon's. */
  endpoint?: string;
  region?: string;
}

/** Stored sealed, and never shown or logged. */
export interface SourceCredentials {
  /** Git over HTTPS, and a website with basic authentication, where `token` is the password. */
  username?: string;
  token?: string;
  /** Git over SSH: a private key with no passphrase. */
  sshKey?: string;
  /** Website: lines such as `Authorization: Bearer …` or `Cookie: session=…`. */
  headers?: string[];
  accessKeyId?: string;
  secretAccessKey?: string;
  sessionToken?: string;
}

/**
 * A source's address and credentials, as `defineSource` has validated them. The URL holds no
 * secret.
 */
export interface SourceDefinition {
  kind: SourceKind;
  url: string;
  options: SourceOptions;
  credentials: SourceCredentials;
}

export interface SyncContext {
  /** The `state` of the last listing that was published, or null. */
  state: unknown;
  /** The fingerprints, by path, of the entries of that listing which the scope still holds. */
  fingerprints: ReadonlyMap<string, string>;
  /** The paths of all the source's documents in the scope, also those that failed last time. */
  storedPaths: ReadonlySet<string>;
  /** The paths that were erased from the scope, whose text no page may include. */
  erased: string[];
  /** Stops the listing and every later `read`, which then reject with the signal's reason. */
  signal: AbortSignal;
  /** Called often. `found` grows while a site is crawled. */
  onProgress: (progress: { found: number; checked: number }) => void;
}

/** One document of a source. */
export interface ListingEntry {
  /** A valid document id, relative to the source's root and unique in the listing. */
  path: string;
  /**
   * Where citations link to. A git file's URL names the commit, so an entry whose fingerprint has
   * not changed keeps the link that it was stored with.
   */
  url: string | null;
  /** Equal fingerprints mean that the stored document is current, so there is no need to `read`. */
  fingerprint: string;
  /** The media type that the server declared. Otherwise the path's extension gives the format. */
  mediaType?: string;
  encoding?: string;
  /** Rejects with a `SourceFailure`. It may be called several at a time, until the listing is closed. */
  read(): Promise<Buffer>;
}

/** Why a path gave no entry. `message` is a sentence that starts with the path. */
export interface EntryNote {
  path: string;
  code: string;
  message: string;
}

/** All that a source holds. A document that is in neither `entries` nor `failed` is gone. */
export interface Listing {
  entries: ListingEntry[];
  /**
   * Files that exist but cannot be read, such as one that is too large. Their stored versions stay.
   */
  failed: EntryNote[];
  /** Paths that are not documents, such as a symbolic link or a page that robots.txt forbids. */
  skipped: EntryNote[];
  /** The commit, for git. */
  revision: string | null;
  /** JSON for the next sync, with no credential in it. Store it only with the publication. */
  state: unknown;
  /** Removes the temporary files. */
  close(): Promise<void>;
}

/** Reads sources. It is a class so that Nest can inject it. */
export abstract class Connector {
  /** Rejects with a `SourceFailure` unless the source could be listed whole. */
  abstract open(source: SourceDefinition, context: SyncContext): Promise<Listing>;

  /** Rejects with a `SourceFailure` if the source is at an address that `open` would refuse. */
  abstract checkAddress(source: SourceDefinition): Promise<void>;
}

export type SourceFailureCode =
  | 'ADDRESS_REFUSED'
  | 'SOURCE_UNREACHABLE'
  | 'SOURCE_ACCESS_DENIED'
  | 'SOURCE_NOT_FOUND'
  | 'SOURCE_INCOMPLETE'
  | 'SOURCE_TOO_LARGE'
  | 'SOURCE_NEEDS_JAVASCRIPT'
  | 'HOST_KEY_CHANGED';

/**
 * The source could not be read whole, so nothing of it may be retired. The message is for the
 * curator and holds no credential. Brief faults have been retried already.
 */
export class SourceFailure extends Error {
  constructor(
    readonly code: SourceFailureCode,
    message: string,
  ) {
    super(message);
  }
}
