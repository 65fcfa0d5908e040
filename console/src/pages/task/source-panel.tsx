import { useLayoutEffect, useRef } from 'preact/hooks';
import { linkOf } from '../../../../src/common/answers/index.js';
import { link } from '../../route';
import { Excerpt } from '../../ui/excerpt';
import { OriginalButton } from '../../ui/original-button';
import { languageOf } from '../../ui/formatting';
import { originOf, placeOf } from './footnotes';
import type { Citation } from './task.query';
import { t } from './texts';

export function SourcePanel({ citation, onClose }: { citation: Citation; onClose: () => void }) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const published = linkOf(citation);

  return (
    <aside ref={panel} class="source card" aria-label={t.source} tabIndex={-1}>
      <header>
        <div>
          <h2 lang={languageOf(citation.title)}>{citation.title}</h2>
          <p class="muted small">
            {placeOf(citation)} · {originOf(citation)}
          </p>
        </div>
        <button class="quiet" onClick={onClose}>
          {t.close}
        </button>
      </header>
      <Excerpt span={citation} />
      <footer class="row small">
        <a href={link('documents', citation.scope, citation.documentId)}>{t.openDocument}</a>
        {published && (
          <a href={published} target="_blank" rel="noreferrer">
            {t.openOriginal}
          </a>
        )}
        {!!citation.page && <OriginalButton {...citation} />}
      </footer>
    </aside>
  );
}
