import { useState } from 'preact/hooks';
import { hasRole, useCaller } from '../../caller';
import { textFor } from '../../language';
import { link } from '../../route';
import { Badge, CodeBadge, labelsOf } from '../../ui/badge';
import { Excerpt, type Span } from '../../ui/excerpt';
import { Notice } from '../../ui/notices';
import { Quoted } from '../../ui/quoted';
import { Time, timeOf } from '../../ui/time';
import { languageOf } from '../../ui/formatting';
import type { Handoff } from './handoffs.query';
import { t } from './texts';

const DECIDED = labelsOf(t.decided, { approve_recovery: 'good', reject: 'bad' });

export function HandoffFacts({ handoff }: { handoff: Handoff }) {
  const { userGoal, reasonCode, pendingAction, decision } = handoff;
  return (
    <>
      <header>
        <h2 class="question" dir="auto" lang={languageOf(userGoal)}>
          {userGoal}
        </h2>
        <p>{textFor(t.reasons, reasonCode) ?? reasonCode}</p>
      </header>
      <HandoffDetails {...handoff} />
      {handoff.withheld && <Notice tone="warn">{t.withheld}</Notice>}
      {pendingAction && (
        <pre class="excerpt" tabIndex={0}>
          {pendingAction.tool}{' '}
          {pendingAction.input === null
            ? t.inputWithheld
            : JSON.stringify(pendingAction.input, null, 2)}
        </pre>
      )}
      {handoff.unknownEffects.map(({ tool, token, startedAt }) => (
        <p key={token}>
          {t.called(tool, timeOf(startedAt))} <code>{token}</code>
        </p>
      ))}
      {handoff.trustedEvidenceRefs.map((span) => (
        <Evidence key={JSON.stringify(span)} span={span} />
      ))}
      {decision && (
        <div>
          <p class="row">
            <CodeBadge code={decision} labels={DECIDED} />
            <span>{t.by(handoff.decidedBy ?? '')}</span>
          </p>
          <Quoted text={handoff.comment} />
        </div>
      )}
    </>
  );
}

function HandoffDetails({ subject, scopes, taskId, owner, status, createdAt, expiresAt }: Handoff) {
  const caller = useCaller();
  const opensTask = hasRole(caller.roles, subject === caller.subject ? 'asker' : 'admin');
  const overdue = status === 'open' && Date.parse(expiresAt) < Date.now();
  return (
    <dl class="facts small">
      <dt>{t.facts.asked}</dt>
      <dd>
        {subject} · <Time at={createdAt} />
      </dd>
      <dt>{t.facts.scopes}</dt>
      <dd>{scopes.join(', ')}</dd>
      <dt>{t.facts.task}</dt>
      <dd>{opensTask ? <a href={link('tasks', taskId)}>{taskId}</a> : taskId}</dd>
      <dt>{t.facts.owner}</dt>
      <dd>{owner}</dd>
      <dt>{t.facts.due}</dt>
      <dd>
        <Time at={expiresAt} /> {overdue && <Badge tone="bad">{t.overdue}</Badge>}
      </dd>
    </dl>
  );
}

function Evidence({ span }: { span: Span }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t.evidenceFrom(span.documentId)}</summary>
      {open && <Excerpt span={span} />}
    </details>
  );
}
