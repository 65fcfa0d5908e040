import type { Command } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import type { CorpusVersionView, CorpusView } from '../../modules/corpus/api/corpus.views.js';
import type { DocumentView, ErasureView } from '../../modules/corpus/api/document.views.js';
import { ServiceClient, segment } from '../client/index.js';
import { scopeName } from '../ingest/ingest-options.js';
import { positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';

interface ScopeOptions extends JsonOption {
  scope: string;
}

export function register(program: Command): void {
  const corpus = program
    .command('corpus')
    .description('List, restore, delete and erase what was ingested');
  const command = (usage: string, description: string) =>
    corpus.command(usage).description(description).option('--json', 'print JSON');
  const scoped = (usage: string, description: string) =>
    command(usage, description).requiredOption('--scope <scope>', 'the scope', scopeName);

  command('list', 'List the scopes').action(listScopes);
  scoped('documents', 'List the documents of the live version').action(listDocuments);
  scoped('versions', 'List the versions, newest first')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .action(listVersions);
  scoped('restore [version]', 'Publish an older version again, by default the last one').action(
    restore,
  );
  scoped('delete', 'Delete a scope; old reports stay readable').action(deleteScope);
  scoped(
    'erase <document>',
    'Erase a document for good, and withdraw the reports that quote it',
  ).action(erase);
  scoped('reinstate <document>', 'Let an erased document be ingested again').action(reinstate);
  scoped('erasures', 'List the erased documents').action(listErasures);
}

const pathOf = ({ scope }: ScopeOptions) => `/v1/corpora/${segment(scope)}`;

async function listScopes(options: JsonOption): Promise<void> {
  printResult(options, await new ServiceClient().list<CorpusView>('/v1/corpora'), (rows) =>
    table(rows, {
      SCOPE: (row) => row.scope,
      DOCUMENTS: (row) => row.documents,
      CHUNKS: (row) => row.chunks,
      VERSION: (row) => row.corpusVersion,
      PUBLISHED: (row) => String(row.publishedAt),
    }),
  );
}

async function listDocuments(options: ScopeOptions): Promise<void> {
  const documents = await new ServiceClient().list<DocumentView>(`${pathOf(options)}/documents`);
  printResult(options, documents, (rows) =>
    table(rows, {
      DOCUMENT: (row) => row.documentId,
      CHUNKS: (row) => row.chunks,
      ACCESS: (row) => row.acl,
      TITLE: (row) => row.title,
    }),
  );
}

async function listVersions(options: ScopeOptions & { limit: number }): Promise<void> {
  const path = `${pathOf(options)}/versions`;
  const versions = await new ServiceClient().list<CorpusVersionView>(path, {}, options.limit);
  printResult(options, versions, (rows) =>
    table(rows, {
      VERSION: (row) => row.corpusVersion,
      STATE: (row) => row.state,
      DOCUMENTS: (row) => row.documents,
      PUBLISHED: (row) => String(row.publishedAt),
      BY: (row) => row.publishedBy,
      COMMIT: (row) => row.gitCommit?.replace(/(?<=^\w{12})\w+/, ''),
    }),
  );
}

async function restore(named: string | undefined, options: ScopeOptions): Promise<void> {
  const client = new ServiceClient();
  const path = `${pathOf(options)}/versions`;
  const recent = named ? [] : await client.list<CorpusVersionView>(path, {}, 100);
  const version = named ?? recent.find(({ state }) => state === 'replaced')?.corpusVersion;
  if (!version) throw new OperatorError(`${options.scope} has no earlier version to restore.`);
  const restored = await client.post<CorpusVersionView>(`${path}/${segment(version)}/restoration`);
  printResult(
    options,
    restored,
    ({ corpusVersion, state }) =>
      `Restored the documents of ${version} as ${corpusVersion}, which is ${state}.`,
  );
}

async function deleteScope(options: ScopeOptions): Promise<void> {
  const { scope } = options;
  printResult(
    options,
    await new ServiceClient().delete(pathOf(options)),
    () => `Deleted ${scope}. To undo: footnote corpus restore --scope ${scope}`,
  );
}

async function erase(documentId: string, options: ScopeOptions): Promise<void> {
  const path = `${pathOf(options)}/documents/${segment(documentId)}/erasure`;
  printResult(
    options,
    await new ServiceClient().post(path),
    () => `Erased ${documentId}. Later ingests leave it out until it is reinstated.`,
  );
}

async function reinstate(documentId: string, options: ScopeOptions): Promise<void> {
  const path = `${pathOf(options)}/documents/${segment(documentId)}/reinstatement`;
  printResult(
    options,
    await new ServiceClient().post(path),
    () => `The next ingest may add ${documentId} again.`,
  );
}

async function listErasures(options: ScopeOptions): Promise<void> {
  const erasures = await new ServiceClient().list<ErasureView>(`${pathOf(options)}/erasures`);
  printResult(options, erasures, (rows) =>
    table(rows, {
      DOCUMENT: (row) => row.documentId,
      ERASED: (row) => String(row.erasedAt),
      BY: (row) => row.erasedBy,
      PURGED: (row) => row.purgedAt?.toString(),
      REINSTATED: (row) => row.reinstatedAt?.toString(),
    }),
  );
}
