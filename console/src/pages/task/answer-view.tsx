import { useLayoutEffect, useRef } from 'preact/hooks';
import { sameSpan, sourcesOf } from '../../../../src/common/answers/index.js';
import { renderAnswer } from '../../answer/render-answer';
import { language } from '../../language';
import { languageOf } from '../../ui/formatting';
import type { Citation, Report } from './task.query';

export interface OpenSourceProps {
  open?: Citation;
  onOpen: (citation: Citation) => void;
}

export function AnswerView({ report, open, onOpen }: OpenSourceProps & { report: Report }) {
  const root = useRef<HTMLDivElement>(null);
  const sources = sourcesOf(report.claims);
  const openSource = useRef<(number: number) => void>(null);
  openSource.current = (number) => {
    const source = sources[number - 1];
    if (source) onOpen(source);
  };

  // Drawing it again would take the focus from the marker that opened a source.
  useLayoutEffect(() => {
    root.current?.replaceChildren(
      ...renderAnswer(report, (at) => openSource.current?.(at), language),
    );
  }, [report.runId]);

  useLayoutEffect(() => {
    root.current?.querySelectorAll<HTMLElement>('[data-source]').forEach((marker) => {
      const source = sources[Number(marker.dataset.source) - 1];
      marker.setAttribute('aria-expanded', String(source !== undefined && sameSpan(source, open)));
    });
  });

  return <div ref={root} lang={languageOf(report.claims.map(({ text }) => text).join())} />;
}
