import { Injectable } from '@nestjs/common';
import { ArrayContainedBy } from 'typeorm';
import type { Page, PageQuery } from '../../../common/api/index.js';
import { Database } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess, type DocumentRef } from '../../corpus/index.js';
import type { NoteView } from '../api/note.views.js';
import { Note } from '../entities/note.entity.js';
import { NoteDeletion } from './note-deletion.js';

/** Lets reviewers see what planners will be shown, and take out what is wrong. */
@Injectable()
export class NoteReview {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly deletion: NoteDeletion,
  ) {}

  async list(caller: Principal, query: PageQuery): Promise<Page<NoteView>> {
    const page = await newestFirst(this.db, Note, 'id', query, visibleTo(caller));
    const sources = page.items.flatMap(({ documents }) => documents);
    const hidden = await this.access.withdrawn(this.db, caller, sources);
    return { ...page, items: page.items.map((note) => viewOf(note, hidden)) };
  }

  delete(caller: Principal, id: string): Promise<NoteView> {
    return this.db.transaction(async (tx) => {
      const note = await tx.orm.findOneBy(Note, { id, ...visibleTo(caller) });
      if (!note) throw Problem.notFound('NOTE_NOT_FOUND', 'No such note in this project.');
      await this.deletion.delete(tx, caller, id);
      return viewOf(note, await this.access.withdrawn(tx, caller, note.documents));
    });
  }
}

function visibleTo({ projectId, scopes }: Principal) {
  return { projectId, ...(scopes && { scopes: ArrayContainedBy(scopes) }) };
}

function viewOf(
  { id, taskId, scopes, text, documents, createdAt }: Note,
  hidden: DocumentRef[],
): NoteView {
  const withheld = documents.some((document) => hidden.includes(document));
  return { noteId: id, taskId, scopes, text: withheld ? null : text, createdAt };
}
