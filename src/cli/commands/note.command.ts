import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, printResult } from '../output/index.js';
import { jsonCommand, listCommand, type ListOptions, printList } from '../subcommands.js';

export function register(program: Command): void {
  const note = program.command('note').description('Review the notes that runs have saved');
  listCommand(note, 'list', 'List saved notes, newest first').action(listNotes);
  jsonCommand(note, 'delete <noteId>', 'Delete a note, so that no run reads it again').action(
    deleteNote,
  );
}

function listNotes(options: ListOptions) {
  return printList(
    options,
    '/v1/notes',
    {},
    {
      NOTE: (note) => note.noteId,
      SCOPES: (note) => note.scopes,
      CREATED: (note) => note.createdAt,
      TEXT: (note) => note.text ?? '(withheld)',
    },
  );
}

async function deleteNote(noteId: string, options: JsonOption): Promise<void> {
  const note = await new ServiceClient().delete('/v1/notes/{noteId}', { path: { noteId } });
  printResult(options, note, () => `Deleted ${noteId}.`);
}
