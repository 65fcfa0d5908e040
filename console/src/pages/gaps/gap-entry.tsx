import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Badge } from '../../ui/badge';
import { Excerpt } from '../../ui/excerpt';
import { Failure } from '../../ui/notices';
import { timeOf } from '../../ui/time';
import { integer, languageOf } from '../../ui/formatting';
import { AnswerForm } from './answer-form';
import { DISMISS, type Gap, REOPEN } from './gaps.query';
import { GapQuestions } from './question-lists';
import { t } from './texts';

interface Props {
  scope: string;
  gap: Gap;
  onDone: (message: string) => void;
}

export function GapEntry({ scope, gap, onDone }: Props) {
  const { gapId, status, count, unanswered, doubtful, unhelpful } = gap;
  const [question = '', ...others] = gap.questions;
  const [writing, setWriting] = useState(false);
  const toggle = useAction(async () => {
    if (status === 'open') await execute(DISMISS, { scope, gapId });
    else await execute(REOPEN, { scope, gapId });
    onDone(status === 'open' ? t.dismissed(question) : t.reopened(question));
  });
  function written(message?: string) {
    setWriting(false);
    if (message) onDone(message);
  }

  return (
    <li class="gap">
      <p class="gap-count">
        <span class="headline">{integer(count)}</span>{' '}
        <span class="muted small">{t.times(count)}</span>
      </p>
      <div class="gap-body">
        <h2 dir="auto" lang={languageOf(question)}>
          {question}
        </h2>
        <div class="row">
          {unanswered > 0 && <Badge>{t.unanswered(unanswered)}</Badge>}
          {doubtful > 0 && <Badge tone="warn">{t.doubtful(doubtful)}</Badge>}
          {unhelpful > 0 && <Badge tone="bad">{t.unhelpful(unhelpful)}</Badge>}
          <span class="muted small">{t.lastAsked(timeOf(gap.lastAskedAt))}</span>
        </div>
        {others.length > 0 && (
          <ul class="wordings" aria-label={t.alsoAsked}>
            {others.map((wording) => (
              <li key={wording} dir="auto" lang={languageOf(wording)}>
                {wording}
              </li>
            ))}
          </ul>
        )}
        <NearestSection section={gap.nearestSection} />
        <Disclosure summary={t.askings(count)}>
          <GapQuestions scope={scope} gapId={gapId} />
        </Disclosure>
        <Failure error={toggle.error} />
        {writing && <AnswerForm scope={scope} gapId={gapId} question={question} onEnd={written} />}
      </div>
      {status !== 'closed' && !writing && (
        <div class="row gap-actions">
          {status === 'open' && <button onClick={() => setWriting(true)}>{t.write}</button>}
          <button
            class="quiet"
            disabled={toggle.busy}
            // The second click of a double click would land on the gap that moves up.
            onClick={({ detail }) => detail < 2 && toggle.run()}
          >
            {status === 'open' ? t.dismiss : t.reopen}
          </button>
        </div>
      )}
    </li>
  );
}

function NearestSection({ section }: { section: Gap['nearestSection'] }) {
  if (!section) return <p class="muted small">{t.nothingNear}</p>;
  const place = [...new Set([section.title, ...section.headings])].join(' › ');
  return (
    <Disclosure summary={t.nearest + place}>
      <Excerpt span={section} />
    </Disclosure>
  );
}

/** Loads its content only once it is opened. */
function Disclosure({ summary, children }: { summary: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}
