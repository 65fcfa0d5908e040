import {
  type AnswerBlock,
  type Inline,
  linkOf,
  markersOf,
  plainBlocksOf,
  matchesClaims,
  sourcesOf,
  writeMarkdown,
} from '../../../common/answers/index.js';
import { cutsOf } from '../../planners/index.js';
import type { Evidence, Place } from '../../retrieval/index.js';
import type { Claim } from '../report.js';
import { extractedFrom } from './cited-place.js';
import { inlinesOf } from './inlines.js';
import { layOutQuote } from './lay-out-quote.js';

/**
 * Lays the claims out as Markdown. If the result would not say exactly what they say, they become
 * plain paragraphs.
 */
export function answerMarkdownOf(claims: Claim[], evidence: Evidence): string {
  const sources = sourcesOf(claims);
  const places = claims.map((claim) => extractedFrom(claim, evidence));
  const markdown = writeMarkdown(
    claims.flatMap((claim, at) => {
      const place = places[at];
      const blocks: AnswerBlock[] = place
        ? withCutsMarked(place, linkOf(claim.citations[0] ?? {}))
        : [{ kind: 'paragraph', inlines: inlinesOf(claim.text) }];
      append(blocks, markersOf(claim, sources));
      const warnsOfLast =
        blocks[0]?.kind === 'warning' && places[at - 1]?.document === place?.document;
      return place && places[at - 1] && !warnsOfLast ? [{ kind: 'rule' }, ...blocks] : blocks;
    }),
  );
  return matchesClaims(markdown, claims) ? markdown : writeMarkdown(plainBlocksOf(claims));
}

function withCutsMarked(place: Place, url: string | null): AnswerBlock[] {
  const blocks = layOutQuote(place);
  const { atStart, atEnd } = cutsOf(place);
  const cut: Inline = { kind: 'cut', url };
  if (atStart) {
    const at = blocks[0]?.kind === 'heading' ? 1 : 0;
    const opening = blocks[at];
    if (opening?.kind === 'paragraph') opening.inlines.unshift(cut);
    else blocks.splice(at, 0, { kind: 'paragraph', inlines: [cut] });
  }
  if (atEnd) append(blocks, [cut]);
  return blocks;
}

/** At the end of the last line of text, or else on a line of their own. */
function append(blocks: AnswerBlock[], inlines: Inline[]): void {
  const last = blocks.at(-1);
  if (last?.kind === 'paragraph') last.inlines.push(...inlines);
  else if (last?.kind === 'warning') append(last.blocks, inlines);
  else if (last?.kind === 'list') append(last.items.at(-1) ?? [], inlines);
  else blocks.push({ kind: 'paragraph', inlines });
}
