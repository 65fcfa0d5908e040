import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/use-query';
import { locale, textFor, texts } from '../language';
import { integer } from './formatting';

const REFRESH_MS = 3000;

const READINESS = graphql(`
  query ModelReadiness($scope: String) {
    modelReadiness(scope: $scope) {
      status
      models {
        model
        status
        problem
        receivedBytes
        totalBytes
        embeddedChunks
        totalChunks
      }
    }
  }
`);

const t = texts({
  en: {
    preparing: 'Search by meaning is being prepared',
    unavailable: 'Search by meaning is not available',
    meanwhile: 'You can ask already. Answers lean on words until it is ready.',
    of: (done: string, all: string) => `${done} of ${all}`,
    statuses: {
      waiting: 'Waiting',
      downloading: 'Downloading',
      preparing: 'Loading',
      embedding: 'Indexing passages',
      ready: 'Ready',
      failed: 'Failed',
      off: 'Switched off',
    },
  },
  zh: {
    preparing: '正在准备语义搜索',
    unavailable: '语义搜索不可用',
    meanwhile: '现在就可以提问。就绪之前，答案主要依靠关键词搜索。',
    of: (done, all) => `${done} / ${all}`,
    statuses: {
      waiting: '等待中',
      downloading: '正在下载',
      preparing: '正在加载',
      embedding: '正在为段落建立索引',
      ready: '已就绪',
      failed: '失败',
      off: '已关闭',
    },
  },
});

/** How far each model's download and index have come. It shows nothing once all are ready. */
export function ModelReadiness({ scope }: { scope?: string }) {
  const readiness = useQuery(READINESS, { scope }, REFRESH_MS).data?.modelReadiness;
  const status = readiness?.status;
  if (!readiness || (status !== 'preparing' && status !== 'unavailable')) return null;
  return (
    <section class="card padded readiness" aria-label={t[status]}>
      <h2>{t[status]}</h2>
      <p class="muted small">{t.meanwhile}</p>
      {readiness.models.map((model) => (
        <ModelProgress key={model.model} {...model} />
      ))}
    </section>
  );
}

type Model = ResultOf<typeof READINESS>['modelReadiness']['models'][number];

function megabytes(bytes: number): string {
  return Math.round(bytes / 1e6).toLocaleString(locale, { style: 'unit', unit: 'megabyte' });
}

function ModelProgress({ model, status, problem, ...figures }: Model) {
  const [done, all, format] =
    status === 'downloading'
      ? [figures.receivedBytes, figures.totalBytes, megabytes]
      : [figures.embeddedChunks, status === 'embedding' ? figures.totalChunks : null, integer];
  return (
    <div class="small">
      <p class="row spread">
        <span>{model}</span>
        <span class="muted">
          {textFor(t.statuses, status) ?? status}
          {!!all && ` · ${t.of(format(done ?? 0), format(all))}`}
        </span>
      </p>
      {!!all && <progress aria-label={model} value={done ?? 0} max={all} />}
      {problem && <p lang="en">{problem}</p>}
    </div>
  );
}
