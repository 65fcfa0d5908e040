export const CONFIDENCE_LEVELS = ['confident', 'likely', 'closest_match'] as const;
export type ConfidenceLevel = (typeof CONFIDENCE_LEVELS)[number];

export const CONFIDENCE_WORDS: Record<ConfidenceLevel, { name: string; advice?: string }> = {
  confident: { name: 'Confident answer' },
  likely: { name: 'Likely answer', advice: 'Check that it fits your case.' },
  closest_match: { name: 'Closest match', advice: 'It may not answer your question.' },
};

interface ReportConfidence {
  status: string;
  confidence: number;
  verdict?: string | null;
  confidenceLevel?: string | null;
}

/**
 * Returns a report's confidence level, or null for an abstention or a claim check. An older report
 * states none, so it is derived: an answer that is more likely wrong than right is only the closest
 * match.
 */
export function confidenceLevelOf(report: ReportConfidence): ConfidenceLevel | null {
  const { status, confidence, verdict, confidenceLevel } = report;
  if (status !== 'answered' || verdict) return null;
  const stated = CONFIDENCE_LEVELS.find((level) => level === confidenceLevel);
  return (
    stated ?? (confidence >= 0.8 ? 'confident' : confidence >= 0.5 ? 'likely' : 'closest_match')
  );
}
