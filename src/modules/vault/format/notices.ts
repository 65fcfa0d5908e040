/** One task, one document, one scope, or with every field null the whole project. */
export interface Target {
  taskId: string | null;
  scope: string | null;
  documentId: string | null;
}

interface Notice {
  id: string;
  projectId: string;
  actor: string;
  at: string;
}

/** Names a task or a document, never more. */
export interface Tombstone extends Notice, Target {
  /** For a document, how often it has now been erased. Every earlier generation is withdrawn. */
  erasures: number | null;
  reason: string | null;
}

export interface Hold extends Notice, Target {
  reason: string;
}

/** Has the id of the hold that it ends. */
export type HoldRelease = Notice;

/** The kinds of notice, by the folder that holds them. */
export interface NoticeKinds {
  tombstones: Tombstone;
  holds: Hold;
  releases: HoldRelease;
}

export const NOTICE_KINDS = ['tombstones', 'holds', 'releases'] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];
