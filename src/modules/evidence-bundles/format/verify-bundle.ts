import type { KeyObject } from 'node:crypto';
import { citesOcr } from '../../../common/answers/index.js';
import { checkSeal } from './bag.js';
import { assertThat } from './bundle-fault.js';
import { type BundleFiles, fileAt } from './bundle-files.js';
import { checkEvents } from './check-events.js';
import { checkReport, citationsIn } from './check-report.js';
import { checkReleases, checkRuns } from './check-runs.js';
import { BUNDLE_VERSION, PAYLOAD } from './payload.js';
import {
  readBundleVersion,
  readEvents,
  readReleases,
  readRequest,
  readRuns,
  readTask,
} from './records.js';

/** The facts that a verified bundle attests. */
export interface Attestation {
  keyId: string;
  taskId: string;
  status: string;
  terminalCode: string;
  endedAt: string;
  question: string;
  answer: string | null;
  /** Set if OCR read a quote of the answer from a scan, and otherwise left out. */
  ocr?: true;
  releaseId: string;
  /** The release gate's decision on that release, if there is one. */
  decisionId: string | null;
  checked: { files: number; events: number; citations: number };
}

/**
 * Verifies a bundle, and throws a `BundleFault` for the first thing that is wrong. The signature is
 * checked before any payload file is parsed.
 */
export function verifyBundle(files: BundleFiles, trusted: KeyObject[]): Attestation {
  const keyId = checkSeal(files, trusted);
  const { bundleVersion } = readBundleVersion(files);
  assertThat(
    bundleVersion === BUNDLE_VERSION,
    'VERSION_UNSUPPORTED',
    `It is a bundle of version ${bundleVersion}. Verify it with a newer Footnote.`,
  );
  const task = readTask(files);
  const { question } = readRequest(files);
  const events = readEvents(files);
  const runs = readRuns(files);
  const releases = readReleases(files);
  for (const path of [PAYLOAD.trace, PAYLOAD.tools, PAYLOAD.handoffs]) fileAt(files, path);

  checkEvents(task, events);
  checkRuns(task, events, runs);
  checkReleases(runs, releases);
  const report = checkReport(files, task, question);

  const { taskId, status, terminalCode, endedAt, releaseId } = task;
  const decision = releases.find((release) => release.releaseId === releaseId)?.decision;
  return {
    keyId,
    taskId,
    status,
    terminalCode,
    endedAt,
    question,
    answer: report?.answer ?? null,
    ...(report && citesOcr(report.claims) && { ocr: true }),
    releaseId,
    decisionId: decision?.decisionId ?? null,
    checked: {
      files: files.size,
      events: events.length,
      citations: report ? citationsIn(report).size : 0,
    },
  };
}
