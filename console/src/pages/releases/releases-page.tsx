import { graphql } from '../../api/graphql';
import { usePages } from '../../api/use-pages';
import { CodeBadge, labelsOf } from '../../ui/badge';
import { PageHeader } from '../../ui/page-header';
import { PagedList } from '../../ui/paged-list';
import { Time } from '../../ui/time';
import { percent } from '../../ui/formatting';
import { t } from './texts';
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

const STATUSES = labelsOf(t.statuses, { active: 'good', canary: 'warn', withdrawn: 'bad' });

export function ReleasesPage() {
  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro} />
      <PagedList pages={usePages(RELEASES, {}, REFRESH_MS)} empty={t.none}>
        {({ releaseId, status, canaryPercent, createdAt, createdBy, models }) => (
          <li key={releaseId} class="padded stack">
            <header>
              <h2>
                <code>{releaseId}</code>
              </h2>
              <p class="row muted small">
                <CodeBadge code={status} labels={STATUSES} />
                {status === 'canary' && <span>{t.share(percent((canaryPercent ?? 0) / 100))}</span>}
                <span>
                  {models.chat?.model ?? t.noChatModel} · {t.by(createdBy)}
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
