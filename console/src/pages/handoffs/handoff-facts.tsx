import { useState } from 'preact/hooks';
import { Badge, CodeBadge, type Labels } from '../../ui/badge';
import { Excerpt, type Span } from '../../ui/excerpt';
import { Notice } from '../../ui/notices';
import { Time } from '../../ui/time';
import { languageOf } from '../../ui/wording';
import type { Handoff } from './handoffs.query';

const REASONS: Partial<Record<string, string>> = {
  APPROVAL_REQUIRED:
    'The run wants to call a tool that needs approval. Approving allows exactly this call.',
  UNKNOWN_EFFECT:
    'A tool was called, and whether it took effect is not known. Look it up in that tool.',
  CONFLICTING_EVIDENCE: 'The sources disagree. Approving publishes an answer that shows each side.',
  BUDGET_SPENT:
    'The run has spent its budget. Approving publishes what can be quoted without a model, or else no answer.',
  NO_EVIDENCE: 'A high-impact scope has no answer. Approving tells the asker so.',
};

const DECIDED: Labels = {
  approve_recovery: ['Approved', 'good'],
  request_more_evidence: ['Sent back for more evidence', 'plain'],
  reject: ['Rejected', 'bad'],
  cancel: ['Cancelled', 'plain'],
};

export function HandoffFacts({ handoff }: { handoff: Handoff }) {
  const { userGoal, reasonCode, pendingAction, decision } = handoff;
  const overdue = handoff.status === 'open' && Date.parse(handoff.expiresAt) < Date.now();
  return (
    <>
      <header>
        <h2 class="question" dir="auto" lang={languageOf(userGoal)}>
          {userGoal}
        </h2>
        <p class="row muted small">
          {overdue && <Badge tone="bad">Overdue</Badge>}
          <span>
            Asked by {handoff.subject}, for {handoff.owner} to decide
          </span>
          <Time at={handoff.createdAt} />
        </p>
      </header>
      <p>{REASONS[reasonCode] ?? reasonCode}</p>
      {handoff.withheld && (
        <Notice tone="warn">
          The task saw a document that was erased or that you may not read, so some of this is left
          out.
        </Notice>
      )}
      {pendingAction && (
        <pre class="excerpt">
          {pendingAction.tool}{' '}
          {pendingAction.input === null
            ? '(input withheld)'
            : JSON.stringify(pendingAction.input, null, 2)}
        </pre>
      )}
      {handoff.unknownEffects.map(({ tool, token, startedAt }) => (
        <p key={token}>
          <code>{tool}</code> was called at <Time at={startedAt} /> with the idempotency key{' '}
          <code>{token}</code>.
        </p>
      ))}
      {handoff.trustedEvidenceRefs.map((span) => (
        <Evidence key={JSON.stringify(span)} span={span} />
      ))}
      {decision && (
        <p class="row">
          <CodeBadge code={decision} labels={DECIDED} />
          <span>
            by {handoff.decidedBy}
            {handoff.comment && `: ${handoff.comment}`}
          </span>
        </p>
      )}
    </>
  );
}

function Evidence({ span }: { span: Span }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Evidence from {span.documentId}</summary>
      {open && <Excerpt span={span} />}
    </details>
  );
}
