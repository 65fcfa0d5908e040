import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { NoteReview } from '../built-in/note-review.service.js';
import { NotePage, NoteView } from './note.views.js';

@ApiTags('Notes')
@Controller('v1/notes')
export class NotesController {
  constructor(private readonly review: NoteReview) {}

  @Get()
  @Roles('reviewer')
  @Operation('List saved notes, newest first', NotePage)
  notes(@Caller() caller: Principal, @Query() query: PageQuery): Promise<NotePage> {
    return this.review.list(caller, query);
  }

  @Delete(':noteId')
  @Roles('reviewer')
  @Operation('Delete a note', NoteView)
  deleteNote(@Caller() caller: Principal, @Param('noteId') noteId: string): Promise<NoteView> {
    return this.review.delete(caller, noteId);
  }
}
