import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { NoteReview } from '../built-in/note-review.service.js';
import { NotePage, NoteView } from './note.views.js';

@Resolver()
export class NotesResolver {
  constructor(private readonly review: NoteReview) {}

  @Query(() => NotePage, { description: 'List saved notes, newest first.' })
  @Roles('reviewer')
  notes(@Caller() caller: Principal, @Args() query: PageQuery): Promise<NotePage> {
    return this.review.list(caller, query);
  }

  @Mutation(() => NoteView, { description: 'Delete a note.' })
  @Roles('reviewer')
  deleteNote(
    @Caller() caller: Principal,
    @Args('noteId', { type: () => ID }) noteId: string,
  ): Promise<NoteView> {
    return this.review.delete(caller, noteId);
  }
}
