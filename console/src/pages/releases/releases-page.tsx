import { graphql } from '../../api/graphql';
import { usePages } from '../../api/use-pages';
import { CodeBadge, type Labels } from '../../ui/badge';
import { PagedList } from '../../ui/paged-list';
import { Time } from '../../ui/time';
import { Verdict } from './verdict';

const REFRESH_MS = 15_000;

const RELEASES = graphql(`
  query Releases($cursor: String) {
    page: releases(cursor: $cursor, limit: 10) {
      items {
        releaseId
        status
        canaryPercent
        createdAt
        createdBy
        models {
          chat {
            model
          }
        }
      }
      nextCursor
    }
  }
`);

const STATUSES: Labels = {
  active: ['Active', 'good'],
  canary: ['Canary', 'warn'],
  inactive: ['Inactive', 'plain'],
  withdrawn: ['Withdrawn', 'bad'],
};

export function ReleasesPage() {
  return (
    <div class="stack">
      <h1>Releases</h1>
      <PagedList pages={usePages(RELEASES, {}, REFRESH_MS)} empty="There are no releases.">
        {({ releaseId, status, canaryPercent, createdAt, createdBy, models }) => (
          <li key={releaseId} class="padded stack">
            <header>
              <h2>
                <code>{releaseId}</code>
              </h2>
              <p class="row muted small">
                <CodeBadge code={status} labels={STATUSES} />
                {status === 'canary' && <span>{canaryPercent}% of new tasks</span>}
                <span>
                  {models.chat?.model ?? 'No chat model'}, by {createdBy}
                </span>
                <Time at={createdAt} />
              </p>
            </header>
            <Verdict releaseId={releaseId} refreshMs={REFRESH_MS} />
          </li>
        )}
      </PagedList>
    </div>
  );
}
