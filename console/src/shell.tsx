import { useLayoutEffect, useRef } from 'preact/hooks';
import { graphql } from './api/graphql';
import { signOut } from './api/sign-in';
import { useQuery } from './api/use-query';
import { Caller, hasRole } from './caller';
import { Guide } from './guide/guide';
import { Navigation } from './navigation';
import { segmentsOf } from './route';
import { type Section, SECTIONS } from './sections';
import { t } from './texts';
import { Brand } from './ui/brand';
import { describeFailure } from './ui/describe-failure';
import { LanguageSwitch } from './ui/language-switch';
import { Empty, Notice, Pending } from './ui/notices';

const CALLER = graphql(`
  query Caller {
    caller {
      subject
      projectId
      roles
    }
  }
`);

const NOBODY = { subject: '', projectId: '', roles: [] };

export function Shell({ hash, linkError }: { hash: string; linkError?: Error }) {
  const query = useQuery(CALLER, {});
  const caller = query.data?.caller;
  const roles = caller?.roles ?? [];
  const offered = SECTIONS.filter((section) => section.roles.some((role) => hasRole(roles, role)));
  const [path, id, item] = segmentsOf(hash);
  const current = path ? offered.find((section) => section.path === path) : offered[0];
  const page = JSON.stringify([current?.path, id, item]);
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    document.title = current ? `${current.title} · Footnote` : 'Footnote';
    // A change of hash loads no page, so focus would stay behind on the link.
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
    scrollTo(0, 0);
  }, [page]);

  return (
    <Caller.Provider value={caller ?? NOBODY}>
      <div class="frame">
        <header class="masthead">
          <Brand />
          <Navigation offered={offered} current={current} />
          <div class="account">
            {caller && <span>{`${caller.subject} · ${caller.projectId}`}</span>}
            <LanguageSwitch />
            <button class="quiet" onClick={() => void signOut()}>
              {t.signOut}
            </button>
          </div>
        </header>
        <main ref={main} tabIndex={-1}>
          {caller && linkError && (
            <Notice tone="warn">
              {describeFailure(linkError)} {t.signIn.stillAs(caller.subject, caller.projectId)}
            </Notice>
          )}
          {caller ? (
            <Content key={page} section={current} id={id} item={item} />
          ) : (
            <Pending query={query} />
          )}
          {hasRole(roles, 'admin') && <Guide path={current?.path} />}
        </main>
      </div>
    </Caller.Provider>
  );
}

function Content({ section, id, item }: { section?: Section; id?: string; item?: string }) {
  if (!section) return <Empty>{t.noSuchPage}</Empty>;
  return id && section.Detail ? <section.Detail id={id} item={item} /> : <section.Page />;
}
