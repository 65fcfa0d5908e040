import { Injectable } from '@nestjs/common';
import { PageQuery } from '../../../common/api/index.js';
import { CorpusPage, DocumentCatalog, VersionCatalog } from '../../corpus/index.js';
import { SearchInput, SearchResultView, SearchService } from '../../retrieval/index.js';
import { ReadRateLimiter } from '../read-rate-limiter.js';
import { sectionAround } from './section-around.js';
import { ReadSectionInput, SectionView } from './section.js';
import { defineTool, READ_ONLY } from './tool.js';

/** Defines the MCP tools that search and read documents. */
@Injectable()
export class CorpusTools {
  readonly all = [
    defineTool({
      name: 'search',
      title: 'Search the documents',
      description:
        "Lists the passages that best match a query. Word it in the documents' language and terms.",
      annotations: READ_ONLY,
      input: SearchInput,
      output: SearchResultView,
      run: async (input, { caller }) => {
        await this.limiter.count(caller);
        return this.searchService.search(caller, input);
      },
    }),
    defineTool({
      name: 'list_scopes',
      title: 'List scopes',
      description: 'Lists the sets of documents, for corpusScope.',
      annotations: READ_ONLY,
      input: PageQuery,
      output: CorpusPage,
      run: async (query, { caller }) => {
        await this.limiter.count(caller);
        return this.scopes.corpora(caller, query);
      },
    }),
    defineTool({
      name: 'read_section',
      title: 'Read a section',
      description:
        'Reads the section around a citation or a passage. Copy the four fields from it.',
      annotations: READ_ONLY,
      input: ReadSectionInput,
      output: SectionView,
      run: async ({ startOffset, scope, documentId, documentVersion }, { caller }) => {
        await this.limiter.count(caller);
        const ref = { scope, documentId, documentVersion };
        return sectionAround(await this.documents.content(caller, ref), startOffset);
      },
    }),
  ];

  constructor(
    private readonly limiter: ReadRateLimiter,
    private readonly searchService: SearchService,
    private readonly scopes: VersionCatalog,
    private readonly documents: DocumentCatalog,
  ) {}
}
