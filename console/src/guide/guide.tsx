import { useEffect } from 'preact/hooks';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/use-query';
import { link } from '../route';
import { Badge } from '../ui/badge';
import { useStored } from '../use-stored';
import './guide.css';
import { t } from './texts';

const REFRESH_MS = 3000;

const SET_UP = graphql(`
  query SetUp {
    add: corpora(limit: 1) {
      items {
        scope
      }
    }
    ask: researchTasks(status: "completed", limit: 1) {
      items {
        taskId
      }
    }
    embed: widgets(limit: 1) {
      items {
        widgetId
      }
    }
  }
`);

const STEPS = [
  { name: 'add', path: 'sources' },
  { name: 'ask', path: 'ask' },
  { name: 'embed', path: 'widgets' },
] as const;

/** `following` is someone who found the project empty. The guide goes with them from page to page. */
type Stand = 'new' | 'following' | 'hidden';

/** Leads an admin from an empty project to the script tag. `path` is the open section's. */
export function Guide({ path }: { path?: string }) {
  const [stand, setStand] = useStored<Stand>(localStorage, 'guide', 'new');
  const shown = stand === 'following' || (stand === 'new' && path === 'ask');
  return shown ? <Steps path={path} onStand={setStand} /> : null;
}

function Steps({ path, onStand }: { path?: string; onStand: (stand: Stand) => void }) {
  const { data } = useQuery(SET_UP, {}, REFRESH_MS);
  const next = data && STEPS.find(({ name }) => data[name].items.length === 0);
  useEffect(() => {
    if (data && !next) onStand('hidden');
    else if (next?.name === 'add') onStand('following');
  }, [!data, next]);
  if (!next) return null;

  const action = next.path !== path && (
    <a class="button primary" href={link(next.path)}>
      {t.steps[next.name].action}
    </a>
  );
  const hide = (
    <button class="quiet" onClick={() => onStand('hidden')}>
      {t.hide}
    </button>
  );
  if (path !== 'ask') {
    // Uploading files is the other way to take the first step.
    return action && !(next.name === 'add' && path === 'documents') ? (
      <section class="card row next-step" aria-label={t.next}>
        <p>
          <strong>{t.steps[next.name].title}</strong>{' '}
          <span class="muted">{t.steps[next.name].text}</span>
        </p>
        {action}
        {hide}
      </section>
    ) : null;
  }
  return (
    <section class="card padded guide" aria-label={t.title}>
      <header class="row spread">
        <h2>{t.title}</h2>
        {hide}
      </header>
      <ol>
        {STEPS.map((step) => (
          <li key={step.name} aria-current={step === next && 'step'}>
            <strong>{t.steps[step.name].title}</strong>{' '}
            {data[step.name].items.length > 0 ? (
              <Badge tone="good">{t.done}</Badge>
            ) : (
              <p class="muted">{t.steps[step.name].text}</p>
            )}
            {step === next && action && (
              <p class="row">
                {action}
                {step.name === 'add' && <a href={link('documents')}>{t.upload}</a>}
              </p>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
