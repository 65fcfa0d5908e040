import { Args, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { SearchService } from '../search/search.service.js';
import { SearchInput } from './search.input.js';
import { SearchResultView } from './search.views.js';

@Resolver()
@Roles('asker')
export class SearchResolver {
  constructor(private readonly service: SearchService) {}

  @Query(() => SearchResultView, { description: 'The passages that best match a query.' })
  search(
    @Caller() caller: Principal,
    @Args('input') input: SearchInput,
  ): Promise<SearchResultView> {
    return this.service.search(caller, input);
  }
}
