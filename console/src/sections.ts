import type { ComponentType } from 'preact';
import type { Role } from './caller';
import { AskPage } from './pages/ask/ask-page';
import { DocumentsPage } from './pages/documents/documents-page';
import { GapsPage } from './pages/gaps/gaps-page';
import { HandoffsPage } from './pages/handoffs/handoffs-page';
import { HistoryPage } from './pages/history/history-page';
import { ReleasesPage } from './pages/releases/releases-page';
import { ServicePage } from './pages/service/service-page';
import { SourcePage } from './pages/sources/source-page';
import { SourcesPage } from './pages/sources/sources-page';
import { TaskPage } from './pages/task/task-page';
import { WidgetsPage } from './pages/widgets/widgets-page';
import { UsagePage } from './pages/usage/usage-page';
import { t } from './texts';

export interface Section {
  /** Its address is `#/path`. */
  path: string;
  title: string;
  /** A caller needs any one of these roles. */
  roles: Role[];
  Page: ComponentType<{ id?: undefined }>;
  /** At `#/path/id` and `#/path/id/item`. */
  Detail?: ComponentType<{ id: string; item?: string }>;
}

export const SECTIONS: Section[] = [
  { path: 'ask', title: t.sections.ask, roles: ['asker'], Page: AskPage },
  {
    path: 'tasks',
    title: t.sections.history,
    roles: ['asker'],
    Page: HistoryPage,
    Detail: TaskPage,
  },
  {
    path: 'documents',
    title: t.sections.documents,
    roles: ['asker', 'curator'],
    Page: DocumentsPage,
    Detail: DocumentsPage,
  },
  {
    path: 'sources',
    title: t.sections.sources,
    roles: ['curator'],
    Page: SourcesPage,
    Detail: SourcePage,
  },
  {
    path: 'widgets',
    title: t.sections.widgets,
    roles: ['admin'],
    Page: WidgetsPage,
    Detail: WidgetsPage,
  },
  { path: 'gaps', title: t.sections.gaps, roles: ['curator'], Page: GapsPage, Detail: GapsPage },
  {
    path: 'usage',
    title: t.sections.usage,
    roles: ['curator'],
    Page: UsagePage,
    Detail: UsagePage,
  },
  { path: 'handoffs', title: t.sections.handoffs, roles: ['reviewer'], Page: HandoffsPage },
  { path: 'service', title: t.sections.service, roles: ['operator', 'monitor'], Page: ServicePage },
  { path: 'releases', title: t.sections.releases, roles: ['operator'], Page: ReleasesPage },
];
