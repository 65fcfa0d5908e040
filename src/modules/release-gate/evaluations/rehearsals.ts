import { Injectable } from '@nestjs/common';
import { Problem } from '../../../common/problem.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import { CorpusMembers, CorpusPins, type PinnedCorpus } from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { type Task, TaskRows, type TaskScript, TaskSubmission } from '../../tasks/index.js';
import { scopesOf, sourcesOf } from '../cases/case-traits.js';
import type { CaseSource, EvaluationCase } from '../cases/evaluation-case.js';
import type { Evaluation } from '../entities/evaluation.entity.js';
import { plansAlike, recordedScript } from '../replay/recorded-script.js';
import { Recordings } from '../replay/recordings.js';
import { askerOf } from './askers.js';
import { holderOf, scriptOf } from './case-script.js';

/** Starting a trial again under its key gives the task that it has already. */
interface Occasion {
  idempotencyKey: string;
  traceparent: string;
}

/** Makes the task of a trial. It takes the real runner's path, and its effects are simulated. */
@Injectable()
export class Rehearsals {
  constructor(
    private readonly submission: TaskSubmission,
    private readonly tasks: TaskRows,
    private readonly releases: ReleaseRepository,
    private readonly pins: CorpusPins,
    private readonly members: CorpusMembers,
    private readonly recordings: Recordings,
  ) {}

  async ofCase(
    evaluation: Evaluation,
    corpus: PinnedCorpus,
    testCase: EvaluationCase,
    occasion: Occasion,
  ): Promise<Task> {
    const { question, otherScopes, excludeDocuments, maxSteps, maxEvidenceChunks } = testCase;
    const caller = askerOf(evaluation, testCase);
    const release = await this.releases.load(evaluation.releaseId);
    const corpusScope = scopesOf(testCase, corpus.scope);
    const corpora =
      otherScopes.length > 0
        ? await this.pins.pin(caller, corpusScope, [corpus], { gated: true })
        : [corpus];
    const script = scriptOf(testCase);
    if (script?.proposals && caller.projectId === INTERNAL_PROJECT) {
      script.grantee = holderOf(testCase, release.bundle);
    } else if (script?.proposals) {
      // The journal will hold the script's text, and must be purged with its documents.
      const sources = sourcesOf({ ...testCase, forbiddenDocs: [] }, corpus.scope);
      script.documents = await this.versionsOf(caller.projectId, corpora, sources);
    }
    const request = {
      question,
      earlier: testCase.history.length > 0 ? testCase.history : undefined,
      queries: testCase.queries,
      filter: testCase.filter,
      corpusScope,
      excludeDocuments,
      limits: { maxSteps, maxEvidenceChunks },
      output: { format: testCase.verdict && ('claim-check-v1' as const) },
    };
    const rehearsal = {
      caller,
      request,
      release,
      corpora,
      script: onTermsOf(evaluation, script),
      ...occasion,
    };
    return this.submission.rehearse({ ...rehearsal, purpose: 'evaluation' });
  }

  /** A release that plans otherwise is given no recorded replies: its own are the point. */
  async ofPastTask(evaluation: Evaluation, taskId: string, occasion: Occasion): Promise<Task> {
    const past = await this.tasks.find(taskId);
    if (!past) throw Problem.notFound('TASK_NOT_FOUND', 'The task has been removed.');
    const recording = await this.recordings.of(past, past.caller);
    const release = await this.releases.load(evaluation.releaseId);
    const isAlike = plansAlike(await this.releases.load(past.releaseId), release);
    return this.submission.rehearse({
      ...occasion,
      purpose: 'replay',
      caller: { ...past.caller, subject: evaluation.id },
      request: past.request,
      corpora: past.corpora,
      release,
      script: onTermsOf(evaluation, isAlike ? recordedScript(recording) : undefined),
    });
  }

  private async versionsOf(projectId: string, corpora: PinnedCorpus[], sources: CaseSource[]) {
    const found = corpora.map((corpus) => {
      const inScope = sources.filter(({ scope }) => scope === corpus.scope);
      const documentIds = inScope.map(({ documentId }) => documentId);
      return this.members.find(projectId, corpus, documentIds);
    });
    return (await Promise.all(found)).flat();
  }
}

/** Recorded searches may have had the built-in models, which the other side now lacks. */
function onTermsOf({ byWords }: Evaluation, script?: TaskScript): TaskScript | undefined {
  return byWords ? { ...script, searches: undefined, byWords } : script;
}
