import { fingerprint } from '../../../common/hashing.js';

interface Member {
  name: string;
  mediaType: string;
  bytes: number;
  sha256: string;
}

/** The stored text of one document version that the report quotes. */
interface SourceMember extends Member {
  scope: string;
  documentId: string;
  documentVersion: string;
  /** How many times the document had been erased, and reinstated, before this version. */
  generation: number;
}

/** What the terminal transaction knows about a report. It holds no question and no document text. */
export interface Provenance {
  artifactId: string;
  artifactType: string;
  resource: { type: 'research-task'; id: string };
  projectId: string;
  environment: string;
  source: { eventId: string; runId: string };
  members: [report: Member, ...sources: SourceMember[]];
  terminal: { state: 'completed' | 'no_answer'; at: string; actor: string; policyVersion: string };
  lineage: {
    requestedBy: string;
    releaseId: string;
    corpusVersion: string;
    origin: 'commit' | 'backfill';
  };
  retention: { class: 'standard' | 'locked'; until: string | null };
}

export interface Manifest extends Provenance {
  schemaVersion: 1;
  /** `restricted` if, at publication, a source had an access list or the report had a tombstone. */
  sensitivity: 'project' | 'restricted';
  keyReference: string;
  database: { id: string; schemaVersion: string };
  publisher: { version: string; at: string };
  /** SHA-256 of the canonical JSON of every other field. */
  manifestSha256: string;
}

export type PublisherInfo = Pick<Manifest, 'database' | 'publisher'>;

export function manifestOf(
  provenance: Provenance,
  publication: PublisherInfo & Pick<Manifest, 'sensitivity' | 'keyReference'>,
): Manifest {
  const fields = { schemaVersion: 1, ...provenance, ...publication } as const;
  return { ...fields, manifestSha256: fingerprint(fields) };
}

export function matchesOwnHash({ manifestSha256, ...fields }: Manifest): boolean {
  return fingerprint(fields) === manifestSha256;
}

export function sourcesOf({ members: [, ...sources] }: Provenance): SourceMember[] {
  return sources;
}
