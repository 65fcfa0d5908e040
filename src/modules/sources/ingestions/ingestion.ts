import { isAscii, isUtf8 } from 'node:buffer';
import { sha256 } from '../../../common/hashing.js';
import type { Labels } from '../../../common/labels.js';
import type { Principal } from '../../auth/index.js';
import type { Publication } from '../../corpus/index.js';
import type { PageAddress } from '../../parsing/index.js';

export const TRIGGERS = ['upload', 'manual', 'schedule', 'push', 'reparse'] as const;
export const STEPS = ['fetching', 'parsing', 'publishing'] as const;

/** `open` takes files from its caller. The last four are final. */
export const INGESTION_STATUSES = [
  'open',
  'queued',
  'running',
  'succeeded',
  'failed',
  'needs_confirmation',
  'cancelled',
] as const;

export const OUTCOMES = [
  'added',
  'changed',
  'retired',
  'unchanged',
  'erased',
  'skipped',
  'failed',
] as const;
export const FILE_STATUSES = ['pending', ...OUTCOMES] as const;

export type Trigger = (typeof TRIGGERS)[number];
export type Step = (typeof STEPS)[number];
export type IngestionStatus = (typeof INGESTION_STATUSES)[number];
export type FileStatus = (typeof FILE_STATUSES)[number];
export type Counts = Record<(typeof OUTCOMES)[number], number>;

export interface IngestionFault {
  code: string;
  message: string;
}

export interface IngestionSettings {
  /** What the files mirror. With none, they are added or replaced, and nothing is retired. */
  folder?: Publication['folder'];
  /** The access list of files that have no folder. */
  acl?: string[] | null;
  encoding?: string | null;
  labels?: Labels | null;
  takeOver?: boolean | null;
  renamed?: { earlierId: string; laterId: string }[] | null;
  allowEmpty?: boolean | null;
  dryRun?: boolean | null;
  /** Documents of a source whose retirement a curator has agreed to. */
  confirmed?: string[];
  /** For a reparse, the versions of the parsers and chunker that it is for. */
  readers?: string;
}

/** A job that ends in one corpus version or none: an upload, a source's sync, or a reparse. */
export interface Ingestion {
  ingestionId: string;
  projectId: string;
  scope: string;
  sourceId: string | null;
  trigger: Trigger;
  /** The principal whose access the ingestion runs with. */
  caller: Principal;
  settings: IngestionSettings;
  status: IngestionStatus;
  step: Step | null;
  attempts: number;
  /** The key that seals staged files. Null once the ingestion has ended. */
  stagingKey: Buffer | null;
  gitCommit: string | null;
}

/** What is known of a file without its bytes. */
export interface ListedFile {
  documentId: string;
  sha256: string;
  /** Valid UTF-8 beyond ASCII, which text in another encoding almost never is. */
  isUtf8: boolean;
  /** Its place on a documentation site, which the folder's base URL makes a link of. */
  address?: PageAddress;
  /** This field and those below are set only by a source. `url` is empty for no link. */
  url?: string;
  encoding?: string;
  mediaType?: string;
  path?: string;
  fingerprint?: string;
}

export function describeBytes(bytes: Uint8Array): Pick<ListedFile, 'sha256' | 'isUtf8'> {
  return { sha256: sha256(bytes), isUtf8: isUtf8(bytes) && !isAscii(bytes) && !bytes.includes(0) };
}

/** An error about a file, or about a folder and all that is below it. */
export interface FileNote extends IngestionFault {
  documentId: string;
}

export function fileNote(documentId: string, code: string, reason: string): FileNote {
  return { documentId, code, message: `${documentId} ${reason}` };
}

export function idOf({ documentId }: { documentId: string }): string {
  return documentId;
}
