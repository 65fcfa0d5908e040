import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { CodeBadge, type Labels } from '../../ui/badge';
import { Failure } from '../../ui/notices';
import { inWords } from '../../ui/wording';

const NEWEST_DECISION = graphql(`
  query NewestDecision($releaseId: ID!) {
    releaseDecisions(releaseId: $releaseId, limit: 1) {
      items {
        status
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

type Decision = ResultOf<typeof NEWEST_DECISION>['releaseDecisions']['items'][number];

const OUTCOMES: Labels = {
  evaluating: ['Being evaluated', 'plain'],
  canary: ['On trial', 'warn'],
  promoted: ['Promoted', 'good'],
  refused: ['Refused', 'bad'],
  rolled_back: ['Rolled back', 'bad'],
  pending: ['Pending', 'plain'],
  running: ['Running', 'warn'],
  passed: ['Passed', 'good'],
  failed: ['Failed', 'bad'],
  skipped: ['Skipped', 'plain'],
  held: ['Held', 'good'],
  regressed: ['Regressed', 'bad'],
  not_compared: ['Not compared', 'plain'],
};

export function Verdict({ releaseId, refreshMs }: { releaseId: string; refreshMs: number }) {
  const { data, error } = useQuery(NEWEST_DECISION, { releaseId }, refreshMs);
  if (!data) return <Failure error={error} />;
  const [decision] = data.releaseDecisions.items;
  if (!decision) return <p class="muted small">It has not been put to the gate.</p>;
  return (
    <details>
      <summary>
        Verdict: <CodeBadge code={decision.status} labels={OUTCOMES} />{' '}
        {decision.reasons.map(inWords).join(', ')}
      </summary>
      <div class="stack">
        {decision.freezeOverride && <p>A freeze was overridden: {decision.freezeOverride}</p>}
        <ol class="gate-stages">
          {decision.stages.map(({ name, status, summary }) => (
            <li key={name}>
              <strong>{inWords(name)}</strong>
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
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {['Comparison', 'Baseline', 'This release', 'Verdict'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {comparisons.map(
            ({ dimension, source, mode, measure, baseline, candidate, verdict }, index) => (
              <tr key={index}>
                <th scope="row">
                  {inWords(dimension)}{' '}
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
