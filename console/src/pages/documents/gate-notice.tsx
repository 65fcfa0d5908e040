import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { Notice } from '../../ui/notices';
import { t } from './texts';

const REFRESH_MS = 3000;

const NEWEST_VERSION = graphql(`
  query NewestVersion($scope: String!) {
    corpusVersions(scope: $scope, limit: 1) {
      items {
        corpusVersion
        status
        blockedReason
      }
    }
  }
`);

/** A notice that shows while the scope's newest version is held or blocked by its gate. */
export function GateNotice({ scope }: { scope: string }) {
  const [newest] = useQuery(NEWEST_VERSION, { scope }, REFRESH_MS).data?.corpusVersions.items ?? [];
  if (newest?.status === 'held')
    return (
      <Notice tone="warn" about={newest.corpusVersion}>
        {t.held}
      </Notice>
    );
  if (newest?.status !== 'blocked') return null;
  return (
    <Notice tone="bad" about={newest.corpusVersion}>
      {t.blocked}
      <p class="muted small" lang="en">
        {newest.blockedReason}
      </p>
    </Notice>
  );
}
