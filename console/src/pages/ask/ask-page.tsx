import { useScopes } from '../../api/use-scopes';
import { useRole } from '../../caller';
import { link } from '../../route';
import { ModelReadiness } from '../../ui/model-readiness';
import { Empty, Pending } from '../../ui/notices';
import { AskForm } from './ask-form';
import { t } from './texts';

const REFRESH_MS = 10_000;

export function AskPage() {
  const scopes = useScopes(REFRESH_MS);
  const isCurator = useRole('curator');
  return (
    <div class="ask stack">
      <h1>{t.title}</h1>
      <p class="muted">{t.intro}</p>
      <Pending query={scopes} />
      {scopes.data?.length === 0 ? (
        <Empty>
          {t.noDocuments} {isCurator && <a href={link('documents')}>{t.addSome}</a>}
        </Empty>
      ) : (
        scopes.data && <AskForm scopes={scopes.data.map(({ scope }) => scope)} />
      )}
      <ModelReadiness />
    </div>
  );
}
