import { Injectable } from '@nestjs/common';
import { MAX_PAGE_SIZE } from '../../common/api/paging.js';
import { validated } from '../../common/api/validation.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import { DocumentCatalog, DocumentVersionPath, VersionCatalog } from '../corpus/index.js';
import { TaskPresenter, TaskQueries } from '../tasks/index.js';
import { ReadRateLimiter } from './read-rate-limiter.js';
import { TaskInput } from './tools/tool.inputs.js';

interface ListedResource {
  /** The values of the template's variables. */
  path: Record<string, string>;
  name: string;
  title: string;
}

export interface Resource {
  name: string;
  description: string;
  template: string;
  mimeType: string;
  /**
   * Lists a limited number of resources for a host's picker. The others are reached through the
   * template.
   */
  list(caller: Principal): Promise<ListedResource[]>;
  read(caller: Principal, encodedPath: object): Promise<string>;
}

/** Defines the MCP resources: reports and stored documents. */
@Injectable()
export class McpResources {
  readonly all: Resource[] = [
    {
      name: 'report',
      description: "A task's report, byte for byte.",
      template: 'footnote://reports/{taskId}',
      mimeType: 'application/json',
      list: (caller) => this.latestReports(caller),
      read: async (caller, path) => {
        await this.limiter.count(caller);
        const task = await this.tasks.get(caller, validated(TaskInput, decodePath(path)).taskId);
        return (await this.presenter.report(caller, task)).bytes.toString();
      },
    },
    {
      name: 'document',
      description: "The stored text that a citation's offsets point into. Percent-encode the id.",
      template: 'footnote://documents/{scope}/{documentId}/{documentVersion}',
      mimeType: 'text/plain',
      list: (caller) => this.firstDocuments(caller),
      read: async (caller, path) => {
        await this.limiter.count(caller);
        return this.documents.text(caller, validated(DocumentVersionPath, decodePath(path)));
      },
    },
  ];

  constructor(
    private readonly limiter: ReadRateLimiter,
    private readonly tasks: TaskQueries,
    private readonly presenter: TaskPresenter,
    private readonly scopes: VersionCatalog,
    private readonly documents: DocumentCatalog,
  ) {}

  private async latestReports(caller: Principal): Promise<ListedResource[]> {
    await this.limiter.count(caller);
    const { items } = await this.presenter.page(caller, await this.tasks.list(caller, {}));
    return items
      .filter(({ result }) => result?.availability === 'available')
      .map(({ taskId, question }) => ({ path: { taskId }, name: taskId, title: question }));
  }

  private async firstDocuments(caller: Principal): Promise<ListedResource[]> {
    await this.limiter.count(caller);
    const listed: ListedResource[] = [];
    for (const { scope } of (await this.scopes.corpora(caller, {})).items) {
      const limit = MAX_PAGE_SIZE - listed.length;
      if (limit === 0) break;
      const { items } = await this.documents.documents(caller, scope, { limit });
      for (const { documentId, documentVersion, title } of items) {
        const path = { scope, documentId, documentVersion };
        listed.push({ path, name: `${scope}/${documentId}`, title });
      }
    }
    return listed;
  }
}

function decodePath(path: object): object {
  try {
    return Object.fromEntries(
      Object.entries(path).map(([name, value]) => [name, decodeURIComponent(String(value))]),
    );
  } catch {
    throw Problem.invalid('Percent-encode each part of the URI, as UTF-8.');
  }
}
