import { CONFIDENCE_LEVELS, CONFIDENCE_WORDS } from '../../../src/common/answers/confidence.js';
import { texts } from '../language';
import { Badge } from './badge';

const TONES = { confident: 'good', likely: 'plain', closest_match: 'warn' } as const;

export const CONFIDENCE = texts({
  en: CONFIDENCE_WORDS,
  zh: {
    confident: { name: '有把握的答案' },
    likely: { name: '可能的答案', advice: '请确认它适用于你的情况。' },
    closest_match: { name: '最接近的内容', advice: '它未必能回答你的问题。' },
  },
});

export function ConfidenceBadge({ level }: { level?: string | null }) {
  const known = CONFIDENCE_LEVELS.find((each) => each === level);
  return known ? <Badge tone={TONES[known]}>{CONFIDENCE[known].name}</Badge> : null;
}
