import { useLayoutEffect, useRef } from 'preact/hooks';
import { useRole } from './caller';
import { link } from './route';
import type { Section } from './sections';
import { t } from './texts';
import { Icon, type IconName } from './ui/icon';

/** The sections by path, in the order in which they are offered. */
const GROUPS: { title?: string; icons: Record<string, IconName> }[] = [
  { icons: { ask: 'search', tasks: 'clock', handoffs: 'person' } },
  { title: t.groups.content, icons: { documents: 'page', sources: 'sync', gaps: 'question' } },
  { title: t.groups.readers, icons: { widgets: 'bubble', usage: 'bars' } },
  { title: t.groups.operations, icons: { service: 'pulse', releases: 'tag' } },
];

export function Navigation({ offered, current }: { offered: Section[]; current?: Section }) {
  const strip = useRef<HTMLDivElement>(null);
  const tools = [
    { href: 'docs', title: t.tools.rest },
    { href: 'graphiql', title: 'GraphiQL' },
    ...(useRole('operator') ? [{ href: 'admin/queues', title: t.tools.queues }] : []),
  ];

  // On a phone the links are one row that scrolls.
  useLayoutEffect(() => {
    const shown = strip.current?.querySelector<HTMLElement>('[aria-current=page]');
    if (shown) strip.current?.scrollTo({ left: shown.offsetLeft - innerWidth / 3 });
  }, [current]);

  return (
    <div ref={strip} class="navigation">
      <nav aria-label={t.pages}>
        {GROUPS.map(({ title, icons }) => {
          const links = Object.entries(icons).flatMap(([path, icon]) => {
            const section = offered.find((each) => each.path === path);
            return section ? (
              <a key={path} href={link(path)} aria-current={section === current && 'page'}>
                <Icon name={icon} />
                {section.title}
              </a>
            ) : (
              []
            );
          });
          return links.length > 0 && [title && <p class="overline">{title}</p>, links];
        })}
      </nav>
      <nav aria-label={t.groups.developers}>
        <p class="overline">{t.groups.developers}</p>
        {tools.map(({ href, title }) => (
          <a key={href} href={href} target="_blank">
            <Icon name="outward" />
            {title}
          </a>
        ))}
      </nav>
    </div>
  );
}
