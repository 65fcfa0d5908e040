import type { Schema, ServiceClient } from '../client/index.js';
import { explainMissingReport } from '../tasks/describe-task.js';
import { runTask } from '../tasks/run-task.js';
import { type SearchScopeOptions, searchScopeOf } from '../tasks/search-scope-options.js';
import type { Page } from './pages.js';
import type { CheckResult } from './results.js';
import { isSamePage } from './same-page.js';
import type { Statement } from './statements.js';

export interface CheckOptions extends SearchScopeOptions {
  excludeDocument?: string[];
  strict?: boolean;
}

type Outcome = Pick<CheckResult, 'verdict' | 'confidence' | 'evidence' | 'notes' | 'taskId'>;

const STORED_TEXT = '/v1/corpora/{scope}/documents/{documentId}/versions/{documentVersion}';
const MAX_STATEMENT_LENGTH = 2000;
/** A verdict rests on one sentence, so it pays to look at as many passages as a task may. */
const LIMITS = { maxEvidenceChunks: 10 };

/** Checks the statements of one page, against every document but that page. */
export class PageChecker {
  private readonly excluded: Set<string>;
  /** By statement, so that one which the page repeats is checked once. */
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly compared = new Map<string, Promise<void>>();

  constructor(
    private readonly client: ServiceClient,
    private readonly page: Page,
    private readonly options: CheckOptions,
  ) {
    this.excluded = new Set(options.excludeDocument);
  }

  async check({ text, line, endLine }: Statement): Promise<CheckResult> {
    const checking = this.outcomes.get(text) ?? this.outcomeOf(text);
    this.outcomes.set(text, checking);
    const outcome = await checking;
    const passes =
      outcome.verdict === 'supported' ||
      (outcome.verdict === 'not_enough_evidence' && !this.options.strict);
    return { file: this.page.file, line, endLine, statement: text, failed: !passes, ...outcome };
  }

  private async outcomeOf(statement: string): Promise<Outcome> {
    if ([...statement].length > MAX_STATEMENT_LENGTH) {
      const notes = [`A statement may have at most ${MAX_STATEMENT_LENGTH} characters.`];
      return {
        verdict: 'not_enough_evidence',
        confidence: null,
        evidence: [],
        notes,
        taskId: null,
      };
    }
    const excludeDocuments = [...this.excluded];
    const { task, report } = await runTask(this.client, {
      question: statement,
      ...searchScopeOf(this.options),
      output: { format: 'claim-check-v1' },
      limits: LIMITS,
      excludeDocuments,
    });
    const { taskId } = task;
    if (!report?.verdict) {
      return {
        verdict: null,
        confidence: null,
        evidence: [],
        notes: [explainMissingReport(task)],
        taskId,
      };
    }

    // The page may be stored under any id, so it is recognised when it turns up as a source.
    const sources = [...report.claims.flatMap(({ citations }) => citations), ...report.leads];
    await Promise.all(sources.map((source) => this.excludeIfThisPage(source)));
    const isNewlyExcluded = ({ documentId }: Schema<'Citation'>) =>
      this.excluded.has(documentId) && !excludeDocuments.includes(documentId);
    if (sources.some(isNewlyExcluded)) return this.outcomeOf(statement);

    return {
      verdict: report.verdict,
      confidence: report.verdict === 'not_enough_evidence' ? null : report.confidence,
      evidence: report.claims.map(({ text, citations }) => ({ text, citations })),
      notes: [...(report.reason ? [report.reason] : []), ...report.limitations],
      taskId,
    };
  }

  private excludeIfThisPage({
    scope,
    documentId,
    documentVersion,
    title,
  }: Schema<'Citation'>): Promise<void> {
    const path = { scope, documentId, documentVersion };
    const key = JSON.stringify(path);
    const compare = async () => {
      const text = String(await this.client.download(STORED_TEXT, { path }));
      if (isSamePage(this.page, { documentId, title, text })) this.excluded.add(documentId);
    };
    const comparison = this.compared.get(key) ?? compare();
    this.compared.set(key, comparison);
    return comparison;
  }
}
