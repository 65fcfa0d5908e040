import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { SearchService } from '../search/search.service.js';
import { SearchInput } from './search.input.js';
import { SearchResultView } from './search.views.js';

@ApiTags('Search')
@Controller('v1/search')
@Roles('asker')
export class SearchController {
  constructor(private readonly service: SearchService) {}

  /** A POST, so that the query stays out of URLs and so out of the logs of proxies. */
  @Post()
  @Operation('Find the passages that best match a query', SearchResultView)
  search(@Caller() caller: Principal, @Body() input: SearchInput): Promise<SearchResultView> {
    return this.service.search(caller, input);
  }
}
