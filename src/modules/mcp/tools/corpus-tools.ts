import { Injectable } from '@nestjs/common';
import { PageQuery } from '../../../common/api/index.js';
import { CorpusPage, VersionCatalog } from '../../corpus/index.js';
import { SearchInput, SearchResultView, SearchService } from '../../retrieval/index.js';
import { Meter } from '../meter.js';
import { defineTool, READS } from './tool.js';

@Injectable()
export class CorpusTools {
  readonly all = [
    defineTool({
      name: 'search',
      title: 'Search the documents',
      description:
        'Lists the passages that best match a query, each with its source. It makes no task and claims nothing: use ask for a checked answer.',
      annotations: READS,
      input: SearchInput,
      output: SearchResultView,
      run: async (input, { caller }) => {
        await this.meter.count(caller);
        return this.searching.search(caller, input);
      },
    }),
    defineTool({
      name: 'list_scopes',
      title: 'List scopes',
      description: 'Lists the sets of documents that the other tools take as corpusScope.',
      annotations: READS,
      input: PageQuery,
      output: CorpusPage,
      run: async (query, { caller }) => {
        await this.meter.count(caller);
        return this.scopes.corpora(caller, query);
      },
    }),
  ];

  constructor(
    private readonly meter: Meter,
    private readonly searching: SearchService,
    private readonly scopes: VersionCatalog,
  ) {}
}
