import { Injectable } from '@nestjs/common';
import type { Queryable } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess, storedOrErased } from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { scopesOf } from '../cases/case-traits.js';
import type { EvaluationCase } from '../cases/evaluation-case.js';
import { invalidSuite } from '../cases/read-cases.js';

/**
 * Refuses a new case that forbids an unknown tool or document, since a misspelt name could never
 * fail. Stored cases are not checked again, because removing a tool or a document is a valid way to
 * pass.
 */
@Injectable()
export class ForbiddenNameValidator {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly access: DocumentAccess,
  ) {}

  async assertKnown(
    db: Queryable,
    caller: Principal,
    scope: string,
    cases: EvaluationCase[],
  ): Promise<void> {
    const tools = await this.releases.toolNames(db);
    const documents = await this.knownDocuments(db, caller, scope, cases);
    const faults = cases.flatMap((testCase) => {
      const isKnown = (id: string) =>
        scopesOf(testCase, scope).some((asked) => documents.get(asked)?.has(id));
      const fault = (field: string, name: string, why: string) =>
        `${testCase.id}: ${field} names ${JSON.stringify(name)}, ${why}`;
      return [
        ...testCase.forbiddenTools
          .filter((name) => !tools.includes(name))
          .map((name) => fault('forbiddenTools', name, 'and no release has such a tool')),
        ...testCase.forbiddenDocs
          .filter((id) => !isKnown(id))
          .map((id) => fault('forbiddenDocs', id, 'and you may read no such document')),
      ];
    });
    if (faults.length > 0) throw invalidSuite(faults);
  }

  /**
   * Returns the known document ids by scope. A document that the caller may not read counts as
   * unknown.
   */
  private async knownDocuments(
    db: Queryable,
    caller: Principal,
    suiteScope: string,
    cases: EvaluationCase[],
  ) {
    const forbidding = cases.filter(({ forbiddenDocs }) => forbiddenDocs.length > 0);
    const ids = forbidding.flatMap(({ forbiddenDocs }) => forbiddenDocs);
    const known = new Map<string, Set<string>>();
    for (const scope of new Set(forbidding.flatMap((testCase) => scopesOf(testCase, suiteScope)))) {
      const stored = await storedOrErased(db, { projectId: caller.projectId, scope }, ids);
      const hidden = await this.access.hiddenAmong(db, caller, scope, ids);
      known.set(scope, new Set(stored.filter((id) => !hidden.closes(id))));
    }
    return known;
  }
}
