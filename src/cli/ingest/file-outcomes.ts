import { idOf } from '../../modules/sources/ingestions/ingestion.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { throughRestart } from './ingestion-wait.js';

export type FileOutcomes = Awaited<ReturnType<typeof readOutcomes>>;

/** What became of the files of an ingestion that has ended, by kind. */
export async function readOutcomes(
  client: ServiceClient,
  { ingestionId, counts }: Schema<'Ingestion'>,
) {
  const files = await throughRestart(() =>
    client.list('/v1/ingestions/{ingestionId}/files', { path: { ingestionId } }),
  );
  const having = (status: Schema<'IngestionFile'>['status']) =>
    files.filter((file) => file.status === status);
  const noteOf = ({ documentId, code, message }: Schema<'IngestionFile'>) => {
    return { documentId, code: code ?? '', message: message ?? '' };
  };
  return {
    added: having('added').map(idOf),
    changed: having('changed').map(idOf),
    retired: having('retired').map(idOf),
    accessChanged: files.filter(({ accessChanged }) => accessChanged).map(idOf),
    unchanged: counts.unchanged,
    erased: having('erased').map(idOf),
    skipped: having('skipped').map(noteOf),
    failed: having('failed').map(noteOf),
    warnings: [
      ...files.flatMap(({ warnings }) => warnings),
      ...having('erased').flatMap(({ message }) => message ?? []),
    ],
  };
}
