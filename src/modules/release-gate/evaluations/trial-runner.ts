import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { isSettled, type Task, TaskCancellation, TaskRows } from '../../tasks/index.js';
import { caseWith, type EvaluationCase } from '../cases/evaluation-case.js';
import type { Evaluation } from '../entities/evaluation.entity.js';
import { Trial } from '../entities/trial.entity.js';
import { type CaseResult, notRun } from '../grading/case-result.js';
import { grade } from '../grading/grade.js';
import { SuiteStore } from '../suites/suite-store.js';
import { TaskObserver } from './task-observer.js';
import { TrialSubmitter } from './trial-submitter.js';

/**
 * The most trials of one evaluation that run at once, so that a long suite leaves room in the queue
 * for a short one.
 */
const MAX_OPEN_TRIALS = 32;

/** Starts and grades an evaluation's trials. Every step may be repeated. */
@Injectable()
export class TrialRunner {
  constructor(
    private readonly db: Database,
    private readonly suites: SuiteStore,
    private readonly submitter: TrialSubmitter,
    private readonly observer: TaskObserver,
    private readonly tasks: TaskRows,
    private readonly cancellation: TaskCancellation,
  ) {}

  /**
   * Grades the trials that have settled and starts the next. Resolves to whether there were any of
   * either.
   */
  async advance(evaluation: Evaluation, traceparent: string): Promise<boolean> {
    const graded = await this.gradeSettled(evaluation);
    const waiting = (await this.nextOpen(evaluation)).filter(({ taskId }) => taskId === null);
    for (const [trial, testCase] of await this.withCases(evaluation, waiting)) {
      await this.recordingRefusal(trial, () =>
        this.start(evaluation, trial, testCase, traceparent),
      );
    }
    return graded + waiting.length > 0;
  }

  /** Cancels the running trials of an evaluation that has ended early. */
  async cancelOpen(evaluation: Evaluation): Promise<void> {
    const taskIds = (await this.nextOpen(evaluation)).flatMap(({ taskId }) => taskId ?? []);
    for (const task of await this.tasks.findMany(taskIds)) await this.cancel(task);
  }

  private async gradeSettled(evaluation: Evaluation): Promise<number> {
    const started = (await this.nextOpen(evaluation)).filter(({ taskId }) => taskId !== null);
    const tasks = await this.tasks.findMany(started.flatMap(({ taskId }) => taskId ?? []));
    const taskOf = (trial: Trial) => tasks.find(({ id }) => id === trial.taskId);
    const settled = started.filter((trial) => isSettled(taskOf(trial)?.status ?? 'cancelled'));
    for (const [trial, testCase] of await this.withCases(evaluation, settled)) {
      const task = taskOf(trial);
      await this.recordingRefusal(trial, async () =>
        this.record(trial, await this.resultOf(evaluation, trial, testCase, task)),
      );
      // No reviewer is going to decide a trial's handoff.
      if (task?.status === 'needs_human') await this.cancel(task);
    }
    return settled.length;
  }

  private async resultOf(
    { releaseId }: Evaluation,
    { result }: Trial,
    testCase: EvaluationCase | null,
    task: Task | undefined,
  ): Promise<CaseResult> {
    if (!testCase) return notRun(result, 'CASE_ERASED');
    if (!task) return notRun(result, 'TASK_NOT_FOUND');
    if (task.releaseId !== releaseId) return notRun(result, 'RELEASE_WITHDRAWN');
    return { ...result, ...grade(testCase, await this.observer.observe(task)) };
  }

  private async start(
    evaluation: Evaluation,
    trial: Trial,
    testCase: EvaluationCase | null,
    traceparent: string,
  ): Promise<void> {
    if (!testCase) return this.record(trial, notRun(trial.result, 'CASE_ERASED'));
    const { evaluationId, position } = trial;
    const keys = { idempotencyKey: `${evaluationId}-${position}`, traceparent };
    const task = evaluation.corpus
      ? await this.submitter.submitCase(evaluation, evaluation.corpus, testCase, keys)
      : await this.submitter.submitReplay(evaluation, testCase.id, keys);
    await this.db.statement((tx) =>
      tx.orm.update(Trial, { evaluationId, position }, { taskId: task.id }),
    );
  }

  /**
   * Runs `work`. An error that a retry would repeat becomes the trial's result, and any other is
   * thrown for a retry.
   */
  private async recordingRefusal(trial: Trial, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const isFinal =
        error instanceof Problem && (error.status < 500 || error.code === 'ARTIFACT_DAMAGED');
      if (!isFinal) throw error;
      await this.record(trial, { ...notRun(trial.result, error.code), outcome: 'invalid' });
    }
  }

  private async record({ evaluationId, position }: Trial, result: CaseResult): Promise<void> {
    await this.db.statement((tx) =>
      tx.run(sql`
        WITH running AS (
          UPDATE evaluations SET progressed_at = now()
          WHERE id = ${evaluationId} AND finished_at IS NULL RETURNING id)
        UPDATE evaluation_trials SET graded = true, result = ${result}
        WHERE evaluation_id = (SELECT id FROM running) AND position = ${position} AND NOT graded`),
    );
  }

  private nextOpen({ id }: Evaluation): Promise<Trial[]> {
    const where = { evaluationId: id, graded: false };
    return this.db.orm.find(Trial, { where, order: { position: 'ASC' }, take: MAX_OPEN_TRIALS });
  }

  private async withCases(
    { suiteId }: Evaluation,
    trials: Trial[],
  ): Promise<[Trial, EvaluationCase | null][]> {
    if (!suiteId) return trials.map((trial) => [trial, pastTaskAsCase(trial)]);
    const [first, last] = [trials[0], trials.at(-1)];
    if (!first || !last) return [];
    const suite = await this.suites.byId(this.db, suiteId);
    const from = first.position;
    const stored = await this.suites.cases(this.db, suite, from, last.position - from + 1);
    return trials.map((trial) => [trial, stored[trial.position - from]?.testCase ?? null]);
  }

  private async cancel({ caller, id }: Task): Promise<void> {
    await this.cancellation.cancel(caller, id);
  }
}

/** Makes the case for a replayed task, which expects only that it gets an answer. */
function pastTaskAsCase({ result }: Trial): EvaluationCase {
  return caseWith({ id: result.caseId, question: '', expectedStatus: ['completed'] });
}
