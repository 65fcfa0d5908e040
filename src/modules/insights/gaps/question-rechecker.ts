import { Injectable } from '@nestjs/common';
import { MINUTE } from '../../../common/durations.js';
import { ArtifactStore } from '../../artifacts/index.js';
import { clearanceOf, CorpusMembers, CorpusPins, StoredDocuments } from '../../corpus/index.js';
import { type Judge, JudgeFactory } from '../../grounding/index.js';
import { Planners, type ProposedQuote } from '../../planners/index.js';
import { modelsInUse, type Release } from '../../policy/index.js';
import { type Evidence, Retriever } from '../../retrieval/index.js';
import type { Task } from '../../tasks/index.js';
import { storedReports } from '../questions/stored-reports.js';
import { shouldClose, isNewText } from './closing-rule.js';

/**
 * All rechecks run under this subject, so that they share one place in a model server's fair queue
 * and use none of their askers'.
 */
const RECHECK_SUBJECT = 'footnote:gaps';

/**
 * The state of one pass of rechecks. A question that was asked of many versions is searched for
 * only once in a pass.
 */
export interface RecheckPass {
  release: Release;
  searches: Map<string, Evidence>;
}

/**
 * Asks a stored question again on the live versions, with its asker's access. It makes no task,
 * calls no chat model, and uses a built-in model only while nobody else waits for one.
 */
@Injectable()
export class QuestionRechecker {
  constructor(
    private readonly pins: CorpusPins,
    private readonly members: CorpusMembers,
    private readonly documents: StoredDocuments,
    private readonly retriever: Retriever,
    private readonly planners: Planners,
    private readonly judges: JudgeFactory,
    private readonly artifacts: ArtifactStore,
  ) {}

  /**
   * Estimates how likely newer documents are to answer a question, as their best score in a search
   * by words.
   */
  async estimatePriority(task: Task, pass: RecheckPass): Promise<number> {
    const { spans } = await this.search(task, pass, { byWords: true });
    const earlier = await this.versionsAsked(
      task,
      spans.map(({ document }) => document.documentId),
    );
    const isLater = ({ document }: (typeof spans)[number]) =>
      !earlier.some(({ documentVersion }) => documentVersion === document.documentVersion);
    return spans.find(isLater)?.score ?? 0;
  }

  async recheck(task: Task, pass: RecheckPass): Promise<{ answered: boolean; degraded: boolean }> {
    const { release } = pass;
    const evidence = await this.search(task, pass, { byWords: false });
    const degradations = [...evidence.degradations];
    const judge = this.judges.of(release.models, {
      caller: RECHECK_SUBJECT,
      background: true,
      signal: AbortSignal.timeout(MINUTE),
      degrade: (code) => degradations.push(code),
    });
    const quotes = await this.answer(task, release, evidence, judge);
    const degraded = degradations.length > 0;
    const answered =
      quotes.length > 0 &&
      shouldClose({
        wasRatedUnhelpful: task.feedback?.rating === 'unhelpful',
        confidence: evidence.confidence,
        quotesNewText: await this.quotesNewText(task, quotes),
        matchesLiveRun: !degraded && !modelsInUse(release).chat,
      });
    return { answered, degraded };
  }

  private async search(task: Task, pass: RecheckPass, { byWords }: { byWords: boolean }) {
    const { question, earlier, queries, filter, corpusScope, excludeDocuments, limits } =
      task.request;
    const caller = { ...task.caller, subject: RECHECK_SUBJECT };
    const asked = {
      question,
      earlier,
      filter,
      // With a list, even an empty one, no model is asked to rewrite the question.
      rewrites: queries ?? [],
      exclude: excludeDocuments,
      maxChunks: limits.maxEvidenceChunks,
      // An empty set of recorded replies disables both model servers and built-in models.
      recorded: byWords ? {} : undefined,
    };
    const key = JSON.stringify([task.projectId, corpusScope, clearanceOf(caller), asked]);
    const evidence =
      pass.searches.get(key) ??
      (await this.retriever.retrieve({
        ...asked,
        caller,
        corpora: await this.pins.pin(caller, corpusScope),
        releaseId: pass.release.releaseId,
        background: true,
        signal: AbortSignal.timeout(MINUTE),
      }));
    pass.searches.set(key, evidence);
    return evidence;
  }

  private async answer({ request }: Task, release: Release, evidence: Evidence, judge: Judge) {
    const { question, earlier, output } = request;
    const proposal = await this.planners.withoutModel(output.format).propose({
      format: output.format,
      question,
      earlier,
      evidence,
      history: [],
      tools: [],
      stepsLeft: 1,
      minConfidence: release.bundle.minConfidence,
      caller: RECHECK_SUBJECT,
      judge,
      signal: AbortSignal.timeout(MINUTE),
      spend: () => undefined,
    });
    return proposal.kind === 'report' ? proposal.claims.flatMap(({ quotes }) => quotes) : [];
  }

  private async quotesNewText(task: Task, quotes: ProposedQuote[]): Promise<boolean> {
    const report = (await storedReports(this.artifacts, [task])).get(task.id);
    const cited =
      typeof report === 'object' ? report.claims.flatMap((claim) => claim.citations) : [];
    // A page that was only renamed is found again through the page that was cited.
    const documentIds = [...quotes.flatMap(({ at }) => at?.document ?? []), ...cited].map(
      ({ documentId }) => documentId,
    );
    const asked = await this.versionsAsked(task, documentIds);
    const documents = await this.documents.getMany(task.projectId, asked);
    const known = documents.flatMap((document) => document?.text ?? []);
    return quotes.some(({ text }) => isNewText(text, known));
  }

  /** Returns the versions that these documents had when the question was first asked. */
  private async versionsAsked({ projectId, corpora }: Task, documentIds: string[]) {
    const found = [];
    for (const corpus of corpora)
      found.push(...(await this.members.find(projectId, corpus, [...new Set(documentIds)])));
    return found;
  }
}
