import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { textFor } from '../../language';
import { CodeBadge, labelsOf } from '../../ui/badge';
import { Pending } from '../../ui/notices';
import { Time } from '../../ui/time';
import { humanize } from '../../ui/formatting';
import { GATE_TERMS, t } from './texts';

const NEWEST_DECISIONS = graphql(`
  query NewestDecisions($releaseId: ID!) {
    releaseDecisions(releaseId: $releaseId, limit: 2) {
      items {
        status
        createdAt
        reasons
        freezeOverride
        stages {
          name
          status
          summary
        }
        comparisons {
          dimension
          source
          mode
          measure
          baseline
          candidate
          verdict
        }
      }
    }
  }
`);

type Decision = ResultOf<typeof NEWEST_DECISIONS>['releaseDecisions']['items'][number];

const OUTCOMES = labelsOf(t.outcomes, {
  canary: 'warn',
  promoted: 'good',
  refused: 'bad',
  rolled_back: 'bad',
  running: 'warn',
  passed: 'good',
  failed: 'bad',
  held: 'good',
  regressed: 'bad',
});

const termFor = (code: string) => textFor(GATE_TERMS, code) ?? humanize(code);

/** A rollback after the gate has finished is a decision of its own, which passes no stage. */
function isLaterRollback({ status, stages }: Decision): boolean {
  const passedNone = stages.every(
    (stage) => stage.name === 'promotion' || stage.status === 'skipped',
  );
  return status === 'rolled_back' && passedNone;
}

export function Verdict({ releaseId, refreshMs }: { releaseId: string; refreshMs: number }) {
  const query = useQuery(NEWEST_DECISIONS, { releaseId }, refreshMs);
  if (!query.data) return query.error ? <Pending query={query} /> : null;
  const [newest, earlier] = query.data.releaseDecisions.items;
  const rollback = newest && isLaterRollback(newest) ? newest : undefined;
  const judged = rollback ? earlier : newest;
  return (
    <>
      {rollback && (
        <p class="row small">
          <CodeBadge code={rollback.status} labels={OUTCOMES} />
          <span>{rollback.stages.at(-1)?.summary}</span>
          <Time at={rollback.createdAt} />
        </p>
      )}
      {judged ? <Stages decision={judged} /> : <p class="muted small">{t.notJudged}</p>}
    </>
  );
}

function Stages({ decision }: { decision: Decision }) {
  return (
    <details>
      <summary>
        {t.verdict} <CodeBadge code={decision.status} labels={OUTCOMES} />{' '}
        {decision.reasons.map(termFor).join(', ')}
      </summary>
      <div class="stack">
        {decision.freezeOverride && (
          <p>
            {t.overridden} {decision.freezeOverride}
          </p>
        )}
        <ol class="gate-stages">
          {decision.stages.map(({ name, status, summary }) => (
            <li key={name}>
              <strong>{termFor(name)}</strong>
              <CodeBadge code={status} labels={OUTCOMES} />
              <span class="muted">{summary}</span>
            </li>
          ))}
        </ol>
        {decision.comparisons.length > 0 && <Comparisons {...decision} />}
      </div>
    </details>
  );
}

function Comparisons({ comparisons }: Decision) {
  return (
    <div class="scrolls" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {t.columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {comparisons.map(
            ({ dimension, source, mode, measure, baseline, candidate, verdict }, index) => (
              <tr key={index}>
                <th scope="row">
                  {termFor(dimension)}{' '}
                  <span class="muted small">{`${measure} (${source}, ${mode})`}</span>
                </th>
                <td>{baseline ?? '–'}</td>
                <td>{candidate ?? '–'}</td>
                <td>
                  <CodeBadge code={verdict} labels={OUTCOMES} />
                </td>
              </tr>
            ),
          )}
        </tbody>
      </table>
    </div>
  );
}
