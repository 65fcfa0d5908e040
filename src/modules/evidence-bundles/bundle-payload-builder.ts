import { Injectable } from '@nestjs/common';
import { traceIdOf } from '../../common/tracing.js';
import { documentsQuotedIn, unavailable } from '../artifacts/index.js';
import type { Principal } from '../auth/index.js';
import { StoredDocuments } from '../corpus/index.js';
import { Handoffs } from '../handoff/index.js';
import { type Task, TaskPresenter, TaskRows } from '../tasks/index.js';
import type { BundleFiles } from './format/bundle-files.js';
import { ENTRY_FIELDS, pickFields } from './format/entry-fields.js';
import { BUNDLE_VERSION, documentPath, PAYLOAD } from './format/payload.js';
import { ReleaseRecordReader } from './release-record-reader.js';
import { ToolReceiptReader } from './tool-receipt-reader.js';

type File = [path: string, bytes: Buffer];

/**
 * Collects the payload files of a task's bundle. Apart from the question, only the report and its
 * documents contain text.
 */
@Injectable()
export class BundlePayloadBuilder {
  constructor(
    private readonly rows: TaskRows,
    private readonly presenter: TaskPresenter,
    private readonly documents: StoredDocuments,
    private readonly releases: ReleaseRecordReader,
    private readonly receipts: ToolReceiptReader,
    private readonly handoffs: Handoffs,
  ) {}

  async build(caller: Principal, task: Task): Promise<BundleFiles> {
    const result = task.artifactSha256 === null ? [] : await this.resultFiles(caller, task);
    const runs = await this.rows.runs([task.id]);
    const identities = runs.map((run) => pickFields(run, ENTRY_FIELDS.run));
    const traces = runs.map(({ runId, trace }) => ({ runId, trace }));
    const events = (await this.rows.events(task.id)).map((event) =>
      pickFields(event, ENTRY_FIELDS.event),
    );
    return new Map([
      jsonFile(PAYLOAD.task, summaryOf(task)),
      jsonFile(PAYLOAD.request, task.request),
      jsonFile(PAYLOAD.events, events),
      jsonFile(PAYLOAD.runs, identities),
      jsonFile(PAYLOAD.trace, traces),
      jsonFile(PAYLOAD.releases, await this.releases.read(task, runs)),
      jsonFile(PAYLOAD.tools, await this.receipts.read(task)),
      jsonFile(PAYLOAD.handoffs, await this.handoffs.decisionsOf(task.id)),
      ...result,
    ]);
  }

  /** Reading the report checks that the caller may still read every document that it quotes. */
  private async resultFiles(caller: Principal, task: Task): Promise<File[]> {
    const { report, bytes } = await this.presenter.report(caller, task);
    const documents = await this.documents.getMany(task.projectId, documentsQuotedIn(report));
    const texts = documents.map((document): File => {
      if (!document) throw unavailable('withdrawn');
      return [documentPath(document.documentVersion), Buffer.from(document.text)];
    });
    return [[PAYLOAD.report, bytes], ...texts];
  }
}

function summaryOf(task: Task) {
  return {
    bundleVersion: BUNDLE_VERSION,
    taskId: task.id,
    projectId: task.projectId,
    subject: task.subject,
    status: task.status,
    version: task.version,
    terminalCode: task.terminalCode,
    runId: task.runId,
    releaseId: task.releaseId,
    policyBundleId: task.policyBundleId,
    corpusVersion: task.corpusVersion,
    corpora: task.corpora,
    reportSha256: task.artifactSha256,
    traceId: traceIdOf(task.traceparent),
    createdAt: task.createdAt,
    endedAt: task.updatedAt,
  };
}

function jsonFile(path: string, value: object): File {
  return [path, Buffer.from(`${JSON.stringify(value, null, 2)}\n`)];
}
