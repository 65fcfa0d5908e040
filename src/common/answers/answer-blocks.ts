// The few kinds of Markdown that an answer is made of. This folder also runs in browsers.

export type Inline =
  | { kind: 'text'; text: string }
  | { kind: 'code'; text: string }
  /** A citation marker, which ends a claim. Sources are numbered from 1. */
  | { kind: 'source'; number: number; url: string | null }
  /** Marks where the quote leaves out part of the document. */
  | { kind: 'cut'; url: string | null };

export type AnswerBlock =
  | { kind: 'paragraph' | 'heading'; inlines: Inline[] }
  | { kind: 'code'; language: string; text: string }
  /** `start` is null for bullets. */
  | { kind: 'list'; start: number | null; items: AnswerBlock[][] }
  | { kind: 'table'; header: Inline[][]; rows: Inline[][][] }
  | { kind: 'warning'; blocks: AnswerBlock[] }
  /** Separates two passages that are not adjacent in a document. */
  | { kind: 'rule' };
