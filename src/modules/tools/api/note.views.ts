import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

@ObjectType('Note')
export class NoteView {
  @ApiField(() => ID, 'What `memory.write` gave back.')
  noteId!: string;

  @ApiField(() => ID, 'The task that saved it.')
  taskId!: string;

  @ApiField(() => [String], 'A task must cover all these scopes to be shown it.')
  scopes!: string[];

  @ApiField(() => String, 'Null if its task saw a document that you may not read.', NULLABLE)
  text!: string | null;

  @ApiField(() => Date, 'When it was saved.')
  createdAt!: Date;
}

@ObjectType()
export class NotePage extends PageOf(NoteView) {}
