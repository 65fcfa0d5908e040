import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { DocumentAccess, type DocumentRef } from '../../corpus/index.js';
import { analyse } from '../../retrieval/index.js';
import type { Task } from '../../tasks/index.js';
import type { Note } from '../entities/note.entity.js';

const NEWEST_CONSIDERED = 200;
const MAX_RECALLED = 5;

export type RecalledNote = Pick<Note, 'text' | 'documents'>;

/** What `memory.write` saves. A note is shown to a planner and is never evidence. */
@Injectable()
export class Notes {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
  ) {}

  async save(tx: Transaction, task: Task, text: string, documents: DocumentRef[]): Promise<string> {
    const noteId = newId('note');
    await tx.run(sql`
      INSERT INTO notes (id, project_id, task_id, scopes, text, documents)
      VALUES (${noteId}, ${task.projectId}, ${task.id}, ${task.request.corpusScope},
        ${text.replaceAll('\0', '')}, ${JSON.stringify(documents)})`);
    return noteId;
  }

  /** The notes that share most words with the question, among those that its asker may read. */
  async recall({ projectId, caller, request }: Task): Promise<RecalledNote[]> {
    const notes = await this.db.rows<RecalledNote>(sql`
      SELECT text, documents FROM notes
      WHERE project_id = ${projectId} AND scopes <@ ${request.corpusScope}
      ORDER BY id DESC LIMIT ${NEWEST_CONSIDERED}`);
    const asked = new Set(analyse(request.question));
    const related = notes
      .map((note) => ({
        note,
        shared: new Set(analyse(note.text).filter((term) => asked.has(term))).size,
      }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .map(({ note }) => note);
    const sources = related.flatMap(({ documents }) => documents);
    const withdrawn = new Set(await this.access.withdrawn(this.db, caller, sources));
    const isHidden = (ref: DocumentRef) =>
      withdrawn.has(ref) || request.excludeDocuments.includes(ref.documentId);
    return related.filter(({ documents }) => !documents.some(isHidden)).slice(0, MAX_RECALLED);
  }
}
