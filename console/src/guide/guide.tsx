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

/**
 * The state is `following` once the user has found the project empty. The guide then shows on every
 * page.
 */
type GuideState = 'new' | 'following' | 'hidden';

/** Leads an admin from an empty project to the script tag. `path` is the open section's. */
export function Guide({ path }: { path?: string }) {
  const [state, setState] = useStored<GuideState>(localStorage, 'guide', 'new');
  const shown = state === 'following' || (state === 'new' && path === 'ask');
  return shown ? <Steps path={path} onState={setState} /> : null;
}

function Steps({ path, onState }: { path?: string; onState: (state: GuideState) => void }) {
  const { data } = useQuery(SET_UP, {}, REFRESH_MS);
  const next = data && STEPS.find(({ name }) => data[name].items.length === 0);
  useEffect(() => {
    if (data && !next) onState('hidden');
    else if (next?.name === 'add') onState('following');
  }, [!data, next]);
  if (!next) return null;

  const action = next.path !== path && (
    <a class="button primary" href={link(next.path)}>
      {t.steps[next.name].action}
    </a>
  );
  const hide = (
    <button class="quiet" onClick={() => onState('hidden')}>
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
