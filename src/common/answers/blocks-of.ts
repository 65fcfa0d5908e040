import type { AnswerBlock } from './answer-blocks.js';
import { readMarkdown } from './read-markdown.js';
import { type CitingClaim, markersOf, sourcesOf } from './sources.js';

export interface Answered {
  answerMarkdown?: string | null;
  claims: CitingClaim[];
}

/**
 * Returns the blocks to display for a report. One without `answerMarkdown` is displayed from its
 * claims.
 */
export function blocksOf({ answerMarkdown, claims }: Answered): AnswerBlock[] {
  return (answerMarkdown ? readMarkdown(answerMarkdown) : null) ?? plainBlocksOf(claims);
}

/** A paragraph for each line of each claim. */
export function plainBlocksOf(claims: CitingClaim[]): AnswerBlock[] {
  const sources = sourcesOf(claims);
  return claims.flatMap((claim) =>
    claim.text
      .trim()
      .split(/\s*\n\s*/)
      .map((text, index, lines) => ({
        kind: 'paragraph' as const,
        inlines: [
          { kind: 'text' as const, text },
          ...(index === lines.length - 1 ? markersOf(claim, sources) : []),
        ],
      })),
  );
}
