import { Body, Controller, Delete, Get, Param, Post, Put, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Public, Roles } from '../../auth/index.js';
import { VisitorTokensService } from '../visitor-tokens.service.js';
import { WidgetsService } from '../widgets.service.js';
import { CreateVisitorTokenInput, CreateWidgetInput, WidgetLimitsInput } from './widget.inputs.js';
import { VisitorTokenView, WidgetPage, WidgetView } from './widget.views.js';

@ApiTags('Widgets')
@Controller('v1')
export class WidgetsController {
  constructor(
    private readonly service: WidgetsService,
    private readonly tokens: VisitorTokensService,
  ) {}

  @Post('widgets')
  @Roles('admin')
  @Operation("Make some scopes' open documents public, through an ask box", WidgetView, 201)
  createWidget(@Caller() caller: Principal, @Body() input: CreateWidgetInput): Promise<WidgetView> {
    return this.service.create(caller, input);
  }

  @Get('widgets')
  @Roles('admin')
  @Operation('List widgets', WidgetPage)
  widgets(@Caller() caller: Principal, @Query() query: PageQuery): Promise<WidgetPage> {
    return this.service.list(caller, query);
  }

  @Put('widgets/:widgetId/limits')
  @Roles('admin')
  @Operation("Change a widget's limits. Those left out stay as they are", WidgetView)
  setWidgetLimits(
    @Caller() caller: Principal,
    @Param('widgetId') widgetId: string,
    @Body() input: WidgetLimitsInput,
  ): Promise<WidgetView> {
    return this.service.setLimits(caller, widgetId, input);
  }

  @Delete('widgets/:widgetId')
  @Roles('admin')
  @Operation("Delete a widget, which ends its visitors' tokens", WidgetView)
  deleteWidget(
    @Caller() caller: Principal,
    @Param('widgetId') widgetId: string,
  ): Promise<WidgetView> {
    return this.service.delete(caller, widgetId);
  }

  @Post('visitor-tokens')
  @Public()
  @Operation('Become a visitor of a widget, from one of its origins', VisitorTokenView, 201)
  createVisitorToken(
    @Body() { widgetId }: CreateVisitorTokenInput,
    @Req() request: FastifyRequest,
  ): Promise<VisitorTokenView> {
    return this.tokens.issue(widgetId, request);
  }
}
