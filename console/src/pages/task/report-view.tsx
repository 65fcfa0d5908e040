import type { Tone } from '../../ui/badge';
import { Notice } from '../../ui/notices';
import { languageOf } from '../../ui/wording';
import { footnotesOf, placeOf, sameSpan, trailOf } from './footnotes';
import type { Citation, Report } from './task.query';

const VERDICTS: Partial<Record<string, [string, Tone]>> = {
  supported: ['The documents support this statement.', 'good'],
  contradicted: ['The documents contradict this statement.', 'bad'],
  not_enough_evidence: ['The documents neither support nor contradict this statement.', 'plain'],
};

interface Opening {
  open?: Citation;
  onOpen: (citation: Citation) => void;
}

export function ReportView({ report, ...opening }: Opening & { report: Report }) {
  const footnotes = footnotesOf(report.claims);
  const verdict = VERDICTS[report.verdict ?? ''];
  return (
    <>
      {verdict && <Notice tone={verdict[1]}>{verdict[0]}</Notice>}
      <section class="answer" aria-label="Answer">
        {!verdict && report.claims.length === 0 && <p>The documents do not answer this.</p>}
        {report.claims.map(({ claimId, text, citations }) => (
          <p key={claimId} dir="auto" lang={languageOf(text)}>
            {text}
            {citations.map((citation) => {
              const number = footnotes.findIndex((each) => sameSpan(each, citation)) + 1;
              return (
                <button
                  key={number}
                  class="marker"
                  aria-label={`Source ${number}`}
                  aria-expanded={sameSpan(citation, opening.open)}
                  onClick={() => opening.onOpen(citation)}
                >
                  {number}
                </button>
              );
            })}
          </p>
        ))}
      </section>
      {report.limitations.length > 0 && (
        <ul class="limitations muted small" aria-label="Limitations">
          {report.limitations.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      )}
      <Passages heading="Sources" numbered citations={footnotes} {...opening} />
      <Passages heading="Closest passages" citations={report.leads} {...opening} />
    </>
  );
}

interface PassagesProps extends Opening {
  heading: string;
  citations: Citation[];
  /** Leads are not, since no claim points to them. */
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
                <span class="quote" dir="auto">
                  {citation.quote}
                </span>
                <span class="muted small">{placeOf(citation)}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
