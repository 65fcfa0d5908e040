import type { Command } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import { ServiceClient } from '../client/index.js';
import { scopeName } from '../ingest/ingest-options.js';
import { type JsonOption, printResult } from '../output/index.js';
import {
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
} from '../subcommands.js';

interface ScopeOptions extends JsonOption {
  scope: string;
}

export function register(program: Command): void {
  const corpus = program
    .command('corpus')
    .description('List, restore, delete and erase what was ingested');
  const inScope = (command: Command) =>
    command.requiredOption('--scope <scope>', 'the scope', scopeName);
  const scopedCommand = (usage: string, description: string) =>
    inScope(jsonCommand(corpus, usage, description));

  listCommand(corpus, 'list', 'List the scopes').action(listScopes);
  inScope(listCommand(corpus, 'documents', 'List the documents of a version'))
    .option('--corpus-version <version>', 'by default the live one')
    .option('--search <words>', 'only those with each word in their id or title')
    .option('--document <documentId>', 'only this one')
    .action(listDocuments);
  inScope(
    listCommand(corpus, 'versions', 'List the versions, newest first', DEFAULT_LIST_LIMIT),
  ).action(listVersions);
  scopedCommand(
    'restore [corpusVersion]',
    'Publish an older version again, by default the last one',
  ).action(restore);
  scopedCommand('delete', 'Delete a scope; old reports stay readable').action(deleteScope);
  scopedCommand(
    'erase <documentId>',
    'Erase a document for good, and withdraw the reports that quote it',
  ).action(erase);
  scopedCommand('reinstate <documentId>', 'Let an erased document be ingested again').action(
    reinstate,
  );
  inScope(listCommand(corpus, 'erasures', 'List the erased documents')).action(listErasures);
}

function listScopes(options: ListOptions) {
  return printList(
    options,
    '/v1/corpora',
    {},
    {
      SCOPE: (row) => row.scope,
      DOCUMENTS: (row) => row.documents,
      CHUNKS: (row) => row.chunks,
      VERSION: (row) => row.corpusVersion,
      PUBLISHED: (row) => row.publishedAt,
    },
  );
}

function listDocuments(
  options: ListOptions &
    ScopeOptions & { corpusVersion?: string; search?: string; document?: string },
) {
  const { scope, corpusVersion, search, document: documentId } = options;
  return printList(
    options,
    '/v1/corpora/{scope}/documents',
    { path: { scope }, query: { corpusVersion, search, documentId } },
    {
      DOCUMENT: (row) => row.documentId,
      CHUNKS: (row) => row.chunks,
      ACCESS: (row) => row.acl,
      TITLE: (row) => row.title,
    },
  );
}

function listVersions({ scope, ...options }: ListOptions & ScopeOptions) {
  return printList(
    options,
    '/v1/corpora/{scope}/versions',
    { path: { scope } },
    {
      VERSION: (row) => row.corpusVersion,
      STATUS: (row) => row.status,
      DOCUMENTS: (row) => row.documents,
      PUBLISHED: (row) => row.publishedAt,
      BY: (row) => row.publishedBy,
      COMMIT: (row) => row.gitCommit?.replace(/(?<=^\w{12})\w+/, ''),
    },
  );
}

async function restore(requested: string | undefined, { scope, ...options }: ScopeOptions) {
  const client = new ServiceClient();
  const versions = requested
    ? []
    : await client.list('/v1/corpora/{scope}/versions', { path: { scope } });
  const version = requested ?? versions.find(({ status }) => status === 'replaced')?.corpusVersion;
  if (!version) throw new OperatorError(`${scope} has no earlier version to restore.`);
  const restored = await client.post('/v1/corpora/{scope}/versions/{corpusVersion}/restoration', {
    path: { scope, corpusVersion: version },
  });
  printResult(
    options,
    restored,
    ({ corpusVersion, status }) =>
      `Restored the documents of ${version} as ${corpusVersion}, which is ${status}.`,
  );
}

async function deleteScope({ scope, ...options }: ScopeOptions) {
  const deleted = await new ServiceClient().delete('/v1/corpora/{scope}', { path: { scope } });
  printResult(
    options,
    deleted,
    () => `Deleted ${scope}. To undo: footnote corpus restore --scope ${scope}`,
  );
}

async function erase(documentId: string, { scope, ...options }: ScopeOptions) {
  const client = new ServiceClient();
  const erasure = await client.post('/v1/corpora/{scope}/documents/{documentId}/erasure', {
    path: { scope, documentId },
  });
  // A document's names are erased in one transaction, which has one time.
  const otherNames = (await client.list('/v1/corpora/{scope}/erasures', { path: { scope } }))
    .filter(
      (other) => other.erasedAt === erasure.erasedAt && other.documentId !== erasure.documentId,
    )
    .map((other) => other.documentId);
  const also = otherNames.length > 0 ? `, also as ${otherNames.join(', ')}` : '';
  printResult(
    options,
    erasure,
    () => `Erased ${documentId}${also}. Later ingests leave it out until it is reinstated.`,
  );
}

async function reinstate(documentId: string, { scope, ...options }: ScopeOptions) {
  const erasure = await new ServiceClient().post(
    '/v1/corpora/{scope}/documents/{documentId}/reinstatement',
    { path: { scope, documentId } },
  );
  printResult(options, erasure, () => `The next ingest may add ${documentId} again.`);
}

function listErasures({ scope, ...options }: ListOptions & ScopeOptions) {
  return printList(
    options,
    '/v1/corpora/{scope}/erasures',
    { path: { scope } },
    {
      DOCUMENT: (row) => row.documentId,
      ERASED: (row) => row.erasedAt,
      BY: (row) => row.erasedBy,
      PURGED: (row) => row.purgedAt,
      REINSTATED: (row) => row.reinstatedAt,
    },
  );
}
