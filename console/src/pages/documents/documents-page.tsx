import { useRef, useState } from 'preact/hooks';
import { type Scope, useScopes } from '../../api/use-scopes';
import { useRole } from '../../caller';
import { navigate, link } from '../../route';
import { ModelReadiness } from '../../ui/model-readiness';
import { Empty, Pending } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { submitHandler } from '../../ui/submit-handler';
import { integer } from '../../ui/formatting';
import { DocumentList } from './document-list';
import { DocumentPage } from './document-page';
import { DropZone } from './drop-zone';
import { GateNotice } from './gate-notice';
import { LastUpload } from './last-upload';
import { t } from './texts';

const REFRESH_MS = 5000;
/** Offered to a curator who has no scope yet, so that the first drop needs no step before it. */
const FIRST_SCOPE = 'docs';

export function DocumentsPage({ id, item }: { id?: string; item?: string }) {
  return id && item ? <DocumentPage scope={id} documentId={item} /> : <ScopePage chosen={id} />;
}

function ScopePage({ chosen }: { chosen?: string }) {
  const scopes = useScopes(REFRESH_MS);
  const isCurator = useRole('curator');
  const [retirements, setRetirements] = useState(0);
  // The first scope is fixed once, or a new one that sorts before it would take over the page.
  const first = useRef<string>(undefined);
  if (scopes.data) first.current ??= scopes.data[0]?.scope ?? FIRST_SCOPE;
  const current = chosen ?? first.current;
  const live = scopes.data?.find(({ scope }) => scope === current);

  function retired() {
    scopes.reload();
    setRetirements(retirements + 1);
  }

  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro} />
      <Pending query={scopes} />
      {scopes.data && current && (
        <div class="with-sidebar">
          <div class="stack">
            {scopes.data.length > 0 && <ScopeLinks scopes={scopes.data} current={current} />}
            {isCurator && <NewScope />}
          </div>
          <div class="stack">
            {isCurator && <DropZone scope={current} />}
            {isCurator && <LastUpload scope={current} onEnded={scopes.reload} />}
            {isCurator && live && <GateNotice key={retirements} scope={current} />}
            {live && <ModelReadiness scope={current} />}
            {live ? (
              <DocumentList
                scope={current}
                corpusVersion={live.corpusVersion}
                onRetired={retired}
              />
            ) : (
              <Empty>{t.aScopeIs}</Empty>
            )}
          </div>
        </div>
      )}
    </div>
  );
}

function ScopeLinks({ scopes, current }: { scopes: Scope[]; current: string }) {
  return (
    <nav class="scopes" aria-label={t.scopes}>
      {scopes.map(({ scope, documents }) => (
        <a key={scope} href={link('documents', scope)} aria-current={scope === current && 'page'}>
          {scope} <span class="muted small">{integer(documents)}</span>
        </a>
      ))}
    </nav>
  );
}

function NewScope() {
  const [name, setName] = useState('');
  return (
    <form class="inline-form" onSubmit={submitHandler(() => navigate('documents', name))}>
      <input
        aria-label={t.newScope}
        placeholder={t.newScope}
        required
        pattern="[\p{L}\p{N}][\p{L}\p{N}._\-]{0,99}"
        title={t.scopeRule}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button>{t.add}</button>
    </form>
  );
}
