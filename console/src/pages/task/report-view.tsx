import type { ComponentChildren } from 'preact';
import {
  confidenceLevelOf,
  linkOf,
  sameSpan,
  sourcesOf,
} from '../../../../src/common/answers/index.js';
import { textFor } from '../../language';
import type { Tone } from '../../ui/badge';
import { CONFIDENCE } from '../../ui/confidence-badge';
import { Notice } from '../../ui/notices';
import { languageOf } from '../../ui/formatting';
import { AnswerView, type OpenSourceProps } from './answer-view';
import { originOf, placeOf, trailOf } from './footnotes';
import type { Citation, Report } from './task.query';
import { DEGRADATIONS, t } from './texts';

const TONES: Partial<Record<string, Tone>> = { supported: 'good', contradicted: 'bad' };

interface Props extends OpenSourceProps {
  report: Report;
  /** Goes between the answer and its sources. */
  children: ComponentChildren;
}

export function ReportView({ report, children, ...openSource }: Props) {
  const answered = report.claims.length > 0;
  const level = confidenceLevelOf(report);
  const advice = level && CONFIDENCE[level].advice;
  const verdict = textFor(t.verdicts, report.verdict);
  return (
    <>
      {verdict && <Notice tone={TONES[report.verdict ?? ''] ?? 'plain'}>{verdict}</Notice>}
      {advice && <p class="muted small">{advice}</p>}
      <section class="answer" aria-label={t.answer}>
        {!verdict && !answered && <p>{t.noAnswer}</p>}
        {answered && <AnswerView report={report} {...openSource} />}
      </section>
      {report.limitations.length > 0 && (
        <ul class="limitations muted small" aria-label={t.limitations}>
          {/* The first ones describe the degradations, in their order. */}
          {report.limitations.map((sentence, index) => (
            <li key={sentence}>{textFor(DEGRADATIONS, report.degradations[index]) ?? sentence}</li>
          ))}
        </ul>
      )}
      {children}
      <Passages heading={t.sources} numbered citations={sourcesOf(report.claims)} {...openSource} />
      <Passages
        heading={answered ? t.otherSections : t.closestPassages}
        citations={report.leads}
        {...openSource}
      />
    </>
  );
}

interface PassagesProps extends OpenSourceProps {
  heading: string;
  citations: Citation[];
  /** Leads are not numbered, since no claim points to them. */
  numbered?: boolean;
}

function Passages({ heading, citations, numbered, open, onOpen }: PassagesProps) {
  if (citations.length === 0) return null;
  return (
    <section class="passages" aria-label={heading}>
      <h2 class="overline">{heading}</h2>
      <ol>
        {citations.map((citation, index) => (
          <li key={index}>
            <button aria-expanded={sameSpan(citation, open)} onClick={() => onOpen(citation)}>
              {numbered && <span class="number">{index + 1}</span>}
              <span class="passage" lang={languageOf(citation.quote)}>
                <strong>{trailOf(citation)}</strong>
                {/* A source of several blocks has just been shown, and is unreadable on one line. */}
                {!(numbered && citation.quote.includes('\n\n')) && (
                  <span class="quote" dir="auto">
                    {citation.quote}
                  </span>
                )}
                <span class="muted small">
                  {placeOf(citation)} · {originOf(citation)}
                </span>
              </span>
            </button>
            <OriginalLink citation={citation} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function OriginalLink({ citation }: { citation: Citation }) {
  const href = linkOf(citation);
  return href ? (
    <a
      class="small"
      href={href}
      target="_blank"
      rel="noreferrer"
      aria-label={`${t.open} ${trailOf(citation)}`}
    >
      {t.open}
    </a>
  ) : null;
}
