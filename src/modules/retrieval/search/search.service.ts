import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { cite, CorpusPins, corpusSetVersion, DocumentAccess } from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { DEFAULT_PASSAGES, type SearchInput } from '../api/search.input.js';
import type { SearchResultView } from '../api/search.views.js';
import { readAlone } from '../read-alone.js';
import { Retriever } from '../retriever.js';
import { tidyFilter } from '../selection/document-filter.js';
import { explainQuery, explainUnit, rounded } from './explain.js';

/** Only the first search of a very large scope can take this long, while its index is built. */
const DEADLINE_MS = 30_000;

/** Ranks as a task would, on the live corpus versions and the active release, and stores nothing. */
@Injectable()
export class SearchService {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly pins: CorpusPins,
    private readonly releases: ReleaseRepository,
    private readonly retriever: Retriever,
  ) {}

  async search(caller: Principal, input: SearchInput): Promise<SearchResultView> {
    const scopes = input.corpusScope ?? (await this.pins.readableScopes(caller));
    const corpora = await this.pins.pin(caller, scopes);
    const { activeReleaseId: releaseId } = await this.releases.pointers();
    const maxChunks = input.limit ?? DEFAULT_PASSAGES;
    const signal = AbortSignal.timeout(DEADLINE_MS);
    const asked = {
      question: input.query,
      filter: tidyFilter(input.filter ?? {}),
      rewrites: input.queries?.length ? input.queries : undefined,
    };
    const { evidence, result } = await this.retriever
      .retrieveWithRanking({ ...asked, caller, corpora, maxChunks, releaseId, signal })
      .catch((error: unknown) => {
        throw signal.aborted ? stillIndexing() : error;
      });

    await faultPoint('search.after-ranking', input.query);
    // A model can take seconds, and a document may have been erased or closed meanwhile.
    const documents = evidence.passages.map(({ document }) => document);
    const withdrawn = await this.access.withdrawn(this.db, caller, documents);
    const { ranking } = result;
    const passages = evidence.passages.flatMap(({ document, chunkId, score }) => {
      const best = ranking.units.find(({ candidate }) => candidate.chunk.hit.chunkId === chunkId);
      if (!best || withdrawn.includes(document)) return [];
      return {
        ...cite(document, best.candidate.unit),
        text: readAlone(document, best.candidate.unit).text,
        score: rounded(score),
        explanation: input.explain ? explainUnit(result, best) : null,
      };
    });
    return {
      corpusVersion: corpusSetVersion(corpora),
      mode: evidence.mode,
      confidence: rounded(evidence.confidence),
      passages,
      unknownTerms: evidence.unknownTerms,
      rewrites: evidence.rewrites ?? [],
      terms: input.explain ? explainQuery(ranking.query) : null,
      degradations: evidence.degradations,
    };
  }
}

function stillIndexing(): Problem {
  return new Problem(
    503,
    'DEPENDENCY_UNAVAILABLE',
    'The search index is still being built. Try again in a moment.',
  );
}
