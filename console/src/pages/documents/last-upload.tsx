import type { ResultOf } from 'gql.tada';
import { useEffect } from 'preact/hooks';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { textFor } from '../../language';
import { describeCode } from '../../ui/describe-failure';
import { Failure, Notice } from '../../ui/notices';
import { Time } from '../../ui/time';
import { integer } from '../../ui/formatting';
import { useStored } from '../../use-stored';
import { FileOutcomes } from './file-outcomes';
import { t } from './texts';
import { useUploading } from './uploading';

const REFRESH_MS = 1500;

const INGESTIONS = graphql(`
  query Uploads($scope: String!) {
    ingestions(scope: $scope, limit: 20) {
      items {
        ingestionId
        trigger
        status
        step
        done
        total
        corpusVersion
        createdAt
        counts {
          added
          changed
          retired
          unchanged
        }
        error {
          code
          message
        }
      }
    }
  }
`);

type Ingestion = ResultOf<typeof INGESTIONS>['ingestions']['items'][number];

/** The newest upload to the scope, as the service has it, so it is there after a reload too. */
export function LastUpload({ scope, onEnded }: { scope: string; onEnded: () => void }) {
  const uploading = useUploading(scope);
  if (uploading?.error) return <Failure error={uploading.error} />;
  if (uploading) return <Progress label={t.upload.sending} {...uploading} />;
  return <StoredUpload scope={scope} onEnded={onEnded} />;
}

/** A dry run counts changes, and publishes no version. */
function isUpload({ trigger, status, corpusVersion, counts }: Ingestion): boolean {
  const isDryRun = !corpusVersion && counts.added + counts.changed + counts.retired > 0;
  return trigger === 'upload' && status !== 'cancelled' && !isDryRun;
}

function StoredUpload({ scope, onEnded }: { scope: string; onEnded: () => void }) {
  const upload = useQuery(INGESTIONS, { scope }, REFRESH_MS).data?.ingestions.items.find(isUpload);
  const [dismissed, dismiss] = useStored<string>(localStorage, `upload ${scope}`, '');
  useEffect(() => {
    if (upload?.corpusVersion) onEnded();
  }, [upload?.corpusVersion]);

  if (!upload || upload.ingestionId === dismissed) return null;
  const { ingestionId, status, step, counts, error } = upload;
  if (status === 'queued' || status === 'running') {
    return <Progress label={textFor(t.upload.steps, step) ?? t.upload.queued} {...upload} />;
  }
  const taken = (['added', 'changed', 'retired', 'unchanged'] as const)
    .filter((kind) => counts[kind] > 0)
    .map((kind) => t.upload.counts[kind](integer(counts[kind])));
  return (
    <section key={ingestionId} class="stack last-upload" aria-label={t.upload.last}>
      <header class="row spread muted small">
        <span>
          {t.upload.last} · <Time at={upload.createdAt} />
        </span>
        <button class="quiet" onClick={() => dismiss(ingestionId)}>
          {t.upload.dismiss}
        </button>
      </header>
      {status === 'open' && <Notice tone="warn">{t.upload.unfinished}</Notice>}
      {error && <Notice tone="bad">{describeCode(error)}</Notice>}
      {status === 'succeeded' && taken.length > 0 && (
        <Notice tone="good">{taken.join(' · ')}</Notice>
      )}
      {status !== 'open' && <FileOutcomes ingestionId={ingestionId} />}
    </section>
  );
}

function Progress({ label, done, total }: { label: string; done: number; total: number }) {
  return (
    <div class="small">
      <p class="row spread">
        <span role="status">{label}</span>
        {total > 0 && <span class="muted">{`${integer(done)} / ${integer(total)}`}</span>}
      </p>
      <progress aria-label={label} value={done} max={total || 1} />
    </div>
  );
}
