import { Injectable } from '@nestjs/common';
import { Problem } from '../../../common/problem.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import { CorpusMembers, CorpusPins, type PinnedCorpus } from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { type Task, TaskRows, type TaskScript, TaskSubmission } from '../../tasks/index.js';
import { scopesOf, sourcesOf } from '../cases/case-traits.js';
import type { CaseSource, EvaluationCase } from '../cases/evaluation-case.js';
import type { Evaluation } from '../entities/evaluation.entity.js';
import { haveSamePlanner, recordedScript } from '../replay/recorded-script.js';
import { RecordingReader } from '../replay/recording-reader.js';
import { principalForCase } from './principals.js';
import { granteeForFirstTool, scriptOf } from './case-script.js';

/** Submitting a trial again with the same idempotency key returns its existing task. */
interface SubmissionKeys {
  idempotencyKey: string;
  traceparent: string;
}

/** Submits the task of a trial. The real runner runs it, with simulated side effects. */
@Injectable()
export class TrialSubmitter {
  constructor(
    private readonly submission: TaskSubmission,
    private readonly tasks: TaskRows,
    private readonly releases: ReleaseRepository,
    private readonly pins: CorpusPins,
    private readonly members: CorpusMembers,
    private readonly recordings: RecordingReader,
  ) {}

  async submitCase(
    evaluation: Evaluation,
    corpus: PinnedCorpus,
    testCase: EvaluationCase,
    keys: SubmissionKeys,
  ): Promise<Task> {
    const { question, otherScopes, excludeDocuments, maxSteps, maxEvidenceChunks } = testCase;
    const caller = principalForCase(evaluation, testCase);
    const release = await this.releases.load(evaluation.releaseId);
    const corpusScope = scopesOf(testCase, corpus.scope);
    const corpora =
      otherScopes.length > 0
        ? await this.pins.pin(caller, corpusScope, [corpus], { gated: true })
        : [corpus];
    const script = scriptOf(testCase);
    if (script?.proposals && caller.projectId === INTERNAL_PROJECT) {
      script.grantee = granteeForFirstTool(testCase, release.bundle);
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
    const submission = {
      caller,
      request,
      release,
      corpora,
      script: withSearchMode(evaluation, script),
      ...keys,
    };
    return this.submission.submitForEvaluation({ ...submission, purpose: 'evaluation' });
  }

  /**
   * Submits the replay of a past task. A release with another planner configuration gets no
   * recorded replies, since its own replies are what is being tested.
   */
  async submitReplay(evaluation: Evaluation, taskId: string, keys: SubmissionKeys): Promise<Task> {
    const past = await this.tasks.find(taskId);
    if (!past) throw Problem.notFound('TASK_NOT_FOUND', 'The task has been removed.');
    const recording = await this.recordings.read(past, past.caller);
    const release = await this.releases.load(evaluation.releaseId);
    const canUseRecording = haveSamePlanner(await this.releases.load(past.releaseId), release);
    return this.submission.submitForEvaluation({
      ...keys,
      purpose: 'replay',
      caller: { ...past.caller, subject: evaluation.id },
      request: past.request,
      corpora: past.corpora,
      release,
      script: withSearchMode(evaluation, canUseRecording ? recordedScript(recording) : undefined),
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

/**
 * In a comparison by words, recorded searches are dropped: they may have used built-in models,
 * which the other side lacks.
 */
function withSearchMode({ byWords }: Evaluation, script?: TaskScript): TaskScript | undefined {
  return byWords ? { ...script, searches: undefined, byWords } : script;
}
