import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { defaultListOf, narrows, UploadsService } from '../../corpus/index.js';
import type { GapAnswerView } from '../api/gap.views.js';
import type { AnswerGapInput } from '../api/insights.inputs.js';
import { GapListService } from '../gaps/gap-list.service.js';
import { answerPage } from './answer-page.js';

/** Publishes the answers that curators write for gaps. */
@Injectable()
export class GapAnswersService {
  constructor(
    private readonly db: Database,
    private readonly gaps: GapListService,
    private readonly uploads: UploadsService,
  ) {}

  /**
   * Publishes the answer as an ordinary document. The closing scan then closes the gap if the
   * document answers it.
   */
  async write(
    caller: Principal,
    scope: string,
    gapId: string,
    input: AnswerGapInput,
  ): Promise<GapAnswerView> {
    await this.gaps.get(caller, scope, gapId, 'open');
    const defaultAcl = await defaultListOf(this.db, { projectId: caller.projectId, scope });
    const acl = input.acl ?? defaultAcl;
    if (!narrows(defaultAcl, acl)) {
      throw Problem.invalid(
        "acl may name only groups of the scope's default access list. Leave it out to take that list.",
      );
    }
    const { documentId, text } = answerPage(gapId, input.title, input.answer);
    const upload = { documentId, bytes: Buffer.from(text) };
    // An empty list is not sent, so that a default which is set meanwhile still applies.
    const options = { publish: true, acl: acl.length > 0 ? acl : undefined };
    const stored = await this.uploads.put(caller, scope, upload, options);
    const { documentVersion, corpusVersion, warnings } = stored;
    return { documentId, documentVersion, corpusVersion, warnings, acl };
  }
}
