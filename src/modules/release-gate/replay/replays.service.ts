import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { assertRole, hasRole, type Principal } from '../../auth/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { RANKER_VERSION } from '../../retrieval/index.js';
import { isTerminal, type Task, TaskQueries, TaskRows } from '../../tasks/index.js';
import type { ReplayInput } from '../api/replay.inputs.js';
import type { ReplayOutcomeView, ReplayView } from '../api/replay.views.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Trial } from '../entities/trial.entity.js';
import { EvaluationStore } from '../evaluations/evaluation-store.js';
import { toolUseIn } from '../grading/tool-use.js';
import { claimsOnlyIn } from './difference.js';
import { asCase } from './past-task-sampler.js';
import { haveSamePlanner } from './recorded-script.js';
import { RecordingReader } from './recording-reader.js';

/**
 * Begins and reads replays. A replay is an evaluation of one past task. It stores no text, and
 * reads both reports on each request.
 */
@Injectable()
export class ReplaysService {
  constructor(
    private readonly db: Database,
    private readonly queries: TaskQueries,
    private readonly tasks: TaskRows,
    private readonly releases: ReleaseRepository,
    private readonly recordings: RecordingReader,
    private readonly store: EvaluationStore,
  ) {}

  async create(caller: Principal, taskId: string, input: ReplayInput): Promise<ReplayView> {
    const task = await this.queries.get(caller, taskId);
    if (!isTerminal(task.status) || task.purpose !== 'live') {
      throw Problem.conflict('TASK_NOT_REPLAYABLE', 'Choose a live task that has ended.');
    }
    const releaseId = input.releaseId ?? task.releaseId;
    if (releaseId !== task.releaseId) assertRole(caller, ['operator']);
    await this.releases.load(releaseId);
    for (const reader of [caller, task.caller]) await this.recordings.read(task, reader);
    const plan = { projectId: caller.projectId, asker: caller, releaseId, cases: [asCase(task)] };
    return this.get(caller, await this.db.transaction((tx) => this.store.begin(tx, plan)));
  }

  async get(caller: Principal, replayId: string): Promise<ReplayView> {
    const { releaseId, verdict } = await this.find(caller, replayId);
    const trial = await this.db.orm.findOneByOrFail(Trial, { evaluationId: replayId });
    const { caseId: taskId, measures, codes } = trial.result;
    const task = await this.queries.get(caller, taskId);
    const before = await this.outcomeOf(caller, task);
    const replayTask = verdict && measures && trial.taskId && (await this.tasks.find(trial.taskId));
    // A replay that stops for a person is cancelled, so its status is the one that was graded.
    const after = replayTask
      ? { ...(await this.outcomeOf(caller, replayTask)), status: measures.status }
      : null;
    const added = after ? claimsOnlyIn(after.claims, before.claims) : [];
    const removed = after ? claimsOnlyIn(before.claims, after.claims) : [];
    const original = await this.releases.load(task.releaseId);
    return {
      replayId,
      taskId,
      status: verdict ? 'finished' : 'running',
      recordedReplies: haveSamePlanner(original, await this.releases.load(releaseId)),
      sameRanker: original.models.ranker === RANKER_VERSION,
      same: after && added.length + removed.length === 0 && after.verdict === before.verdict,
      before,
      after,
      added,
      removed,
      reasons: verdict && !after ? [...codes, ...verdict.reasons] : [],
    };
  }

  private async find(caller: Principal, id: string): Promise<Evaluation> {
    const where = { id, projectId: caller.projectId, suiteId: IsNull() };
    const found = await this.db.orm.findOneBy(Evaluation, where);
    if (found && (found.asker.subject === caller.subject || hasRole(caller, 'admin'))) return found;
    throw Problem.notFound('REPLAY_NOT_FOUND', 'No such replay. Use the key that made it.');
  }

  private async outcomeOf(caller: Principal, task: Task): Promise<ReplayOutcomeView> {
    const report = await this.recordings.readReport(task, caller);
    const runs = await this.tasks.runs([task.id]);
    return {
      releaseId: task.releaseId,
      status: task.status,
      verdict: report?.verdict ?? null,
      claims: report?.claims ?? [],
      tools: toolUseIn(runs.flatMap(({ trace }) => trace)).started,
      degradations: runs.at(-1)?.degradations ?? [],
    };
  }
}
