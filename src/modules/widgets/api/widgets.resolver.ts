import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { WidgetsService } from '../widgets.service.js';
import { CreateWidgetInput, WidgetLimitsInput } from './widget.inputs.js';
import { WidgetPage, WidgetView } from './widget.views.js';

const WidgetId = () => Args('widgetId', { type: () => ID });

@Resolver()
@Roles('admin')
export class WidgetsResolver {
  constructor(private readonly service: WidgetsService) {}

  @Mutation(() => WidgetView, {
    description: "Make some scopes' open documents public, through an ask box.",
  })
  createWidget(
    @Caller() caller: Principal,
    @Args('input') input: CreateWidgetInput,
  ): Promise<WidgetView> {
    return this.service.create(caller, input);
  }

  @Query(() => WidgetPage, { description: 'List widgets.' })
  widgets(@Caller() caller: Principal, @Args() query: PageQuery): Promise<WidgetPage> {
    return this.service.list(caller, query);
  }

  @Mutation(() => WidgetView, { description: 'The limits that are left out stay as they are.' })
  setWidgetLimits(
    @Caller() caller: Principal,
    @WidgetId() widgetId: string,
    @Args('input') input: WidgetLimitsInput,
  ): Promise<WidgetView> {
    return this.service.setLimits(caller, widgetId, input);
  }

  @Mutation(() => WidgetView, { description: "Ends its visitors' tokens too." })
  deleteWidget(@Caller() caller: Principal, @WidgetId() widgetId: string): Promise<WidgetView> {
    return this.service.delete(caller, widgetId);
  }
}
