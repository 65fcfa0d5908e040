import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { newId } from '../../../common/ids.js';
import { Problem } from '../../../common/problem.js';
import { hasScopes, isVisitor, type Principal } from '../../auth/index.js';
import { CorpusPins, corpusSetVersion, type PinnedCorpus } from '../../corpus/index.js';
import { type ReleasePin, ReleaseRepository } from '../../policy/index.js';
import type { Purpose, Task } from '../entities/task.entity.js';
import { markAskedAgain } from '../successors.js';
import type { TaskSnapshot } from '../task-events.js';
import { TaskQueries } from '../task-queries.service.js';
import {
  completeRequest,
  followingUp,
  type LooseRequest,
  requestFingerprint,
  type TaskRequest,
} from '../task-request.js';
import { TASK_COLUMNS } from '../task-rows.js';
import type { TaskScript } from '../task-script.js';
import { Admission } from './admission.js';
import { readIdempotencyKey } from './idempotency-key.js';
import { TaskCreation } from './task-creation.js';
import { asVisitorRequest } from './visitor-request.js';

export interface Submission {
  caller: Principal;
  request: LooseRequest;
  idempotencyKey: string | undefined;
  traceparent: string;
  /** Keys of different operations never collide. */
  operation?: string;
}

/** An evaluation or a replay, which names its own release and corpus versions. */
export interface EvaluationSubmission extends Submission {
  purpose: Exclude<Purpose, 'live'>;
  release: ReleasePin;
  corpora: PinnedCorpus[];
  script?: TaskScript;
}

type Draft = Omit<TaskSnapshot, 'corpora' | 'corpusVersion' | keyof ReleasePin>;

@Injectable()
export class TaskSubmission {
  constructor(
    private readonly db: Database,
    private readonly admission: Admission,
    private readonly pins: CorpusPins,
    private readonly releases: ReleaseRepository,
    private readonly tasks: TaskQueries,
    private readonly creation: TaskCreation,
  ) {}

  /** Makes the task, or gives the one that this key has made already. */
  async submit(submission: Submission): Promise<Task> {
    const draft = draftOf(submission);
    const { caller } = draft;
    // A visitor's quota is charged once for each question, so a retry is looked up before
    // admission.
    const existing = isVisitor(caller) && (await this.firstWithKey(draft));
    if (existing) return existing;
    try {
      const turn = await this.admission.admit(caller);
      const sent = isVisitor(caller) ? asVisitorRequest(draft.request) : draft.request;
      const request = await this.resolve(caller, sent);
      const [corpora, release] = await Promise.all([
        this.pins.pin(caller, request.corpusScope, request.corpora),
        this.releases.pinFor(draft.id),
      ]);
      await this.admission.charge(caller);
      return await this.create({ ...draft, request, turn }, corpora, release);
    } catch (error) {
      // A retry of an accepted request returns its task, even if the request would be refused now.
      const first = error instanceof Problem && (await this.firstWithKey(draft));
      if (first) return first;
      throw error;
    }
  }

  submitForEvaluation({
    purpose,
    release,
    corpora,
    script,
    ...submission
  }: EvaluationSubmission): Promise<Task> {
    const draft = draftOf({ operation: purpose, ...submission });
    return this.create({ ...draft, purpose, script: script ?? null }, corpora, release);
  }

  /**
   * Fills in the conversation and the default scopes. The fingerprint remains that of the request
   * as sent.
   */
  private async resolve(caller: Principal, sent: TaskRequest): Promise<TaskRequest> {
    if (sent.supersedes) {
      const { id } = await this.tasks.get(caller, sent.supersedes);
      await this.db.statement((tx) => markAskedAgain(tx, id));
    }
    // A request that is asked again has its conversation already.
    const request =
      sent.followUpTo === undefined || sent.earlier
        ? sent
        : followingUp(sent, (await this.tasks.get(caller, sent.followUpTo)).request);
    if (request.corpusScope.length > 0) return request;
    return { ...request, corpusScope: await this.pins.readableScopes(caller) };
  }

  private async create(draft: Draft, corpora: PinnedCorpus[], release: ReleasePin): Promise<Task> {
    const { releaseId, policyBundleId } = release;
    const task = {
      ...draft,
      corpora,
      corpusVersion: corpusSetVersion(corpora),
      releaseId,
      policyBundleId,
    };
    const created = await this.creation.create(task);
    await faultPoint('task.after-create', task.id);
    const found = created ?? (await this.firstWithKey(draft));
    if (!found) throw new Error('The task that holds this idempotency key has just been removed.');
    return found;
  }

  private async firstWithKey(draft: Draft): Promise<Task | undefined> {
    const first = await this.db.maybe<Task>(sql`
      SELECT ${TASK_COLUMNS} FROM tasks
      WHERE idempotency_key = ${draft.idempotencyKey} AND project_id = ${draft.projectId}
        AND subject = ${draft.subject} AND operation = ${draft.operation}`);
    if (!first) return undefined;
    // The task may have been made by a key of the same subject with more scopes.
    const isInReach = hasScopes(draft.caller, first.request.corpusScope);
    if (isInReach && first.requestSha256 === draft.requestSha256) return first;
    throw new Problem(
      422,
      'IDEMPOTENCY_KEY_REQUEST_CONFLICT',
      'This idempotency key belongs to a different request. Use a new key for a new request.',
    );
  }
}

function draftOf({ caller, traceparent, operation = 'create', ...given }: Submission): Draft {
  const request = completeRequest(given.request);
  return {
    id: newId('task'),
    projectId: caller.projectId,
    subject: caller.subject,
    caller,
    operation,
    idempotencyKey: readIdempotencyKey(given.idempotencyKey),
    requestSha256: requestFingerprint(request),
    request,
    purpose: 'live',
    script: null,
    traceparent,
    turn: 0,
    status: 'queued',
    stage: 'queued',
    version: 0,
    attempt: 0,
    failedAttempts: 0,
    lostLeases: 0,
    completedSteps: 0,
    cancelRequested: false,
    runId: null,
    leaseExpiresAt: null,
    terminalCode: null,
    errorMessage: null,
    artifactSha256: null,
    artifactBytes: null,
    feedback: null,
    askedAgain: false,
  };
}
