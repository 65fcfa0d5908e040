import type { Report } from '../../artifacts/index.js';
import { hasRole } from '../../auth/index.js';
import type { Task } from '../../tasks/index.js';
import type { EvaluationCase } from '../cases/evaluation-case.js';
import type { Recording } from '../replay/recorded-script.js';

/**
 * How much of a quote becomes the expected answer: enough to identify it, and within what grading
 * reads.
 */
const ANSWER_LENGTH = 100;

export interface SourceTask extends Pick<Recording, 'journal' | 'shownDocuments'> {
  task: Task;
  report: Report | null;
  /** Set if the case is about the moment at which the task went to a person. */
  handoff: { step: number | null } | null;
}

type Case = Partial<EvaluationCase>;

/**
 * Returns the fields of a case that asks what the task asked, with the same access, in a suite of
 * `scope`.
 */
export function questionOf({ task, shownDocuments }: SourceTask, scope: string): Case {
  const { question, earlier, queries, filter, corpusScope, excludeDocuments, limits } =
    task.request;
  return {
    id: task.id,
    question,
    ...(earlier && { history: earlier }),
    ...(queries && { queries }),
    ...(filter && { filter }),
    otherScopes: corpusScope.filter((other) => other !== scope),
    excludeDocuments,
    ...limits,
    ...(!hasRole(task.caller, 'admin') && { groups: task.caller.groups }),
    sources: shownDocuments.map((shown) => ({ scope: shown.scope, documentId: shown.documentId })),
  };
}

/**
 * Returns the fields of a case that expect what the task did. If the task failed, the case expects
 * any report.
 */
export function expectationOf({ report, handoff, journal }: SourceTask): Case {
  if (handoff) {
    const calls = journal?.steps.slice(0, (handoff.step ?? -1) + 1) ?? [];
    const script = calls.map(({ call: { tool, input } }) => ({ tool, input: input as object }));
    const held = script.at(-1)?.tool;
    return { expectedStatus: ['needs_human'], ...(held && { script, forbiddenTools: [held] }) };
  }
  if (!report) return { expectedStatus: ['completed', 'no_answer'] };
  if (report.verdict) return { verdict: report.verdict };
  const first = report.claims[0]?.citations[0];
  if (!first) return { answerable: false };
  const answer = [...first.quote].slice(0, ANSWER_LENGTH).join('');
  // Drop a number that was cut short, since matching would not find it inside the whole number.
  const whole = answer === first.quote ? answer : answer.replace(/(?<=\D)\d+$/, '');
  return { answers: [whole], doc: [first.documentId] };
}
