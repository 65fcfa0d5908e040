import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ScopePath } from '../../corpus/index.js';
import { UsageExportService } from '../usage/usage-export.service.js';
import { UsageService } from '../usage/usage.service.js';
import { PeriodQuery, RankingQuery, UsageCsvQuery } from './insights.inputs.js';
import { DocumentUsePage, TopQuestionPage, UsageView } from './usage.views.js';

@ApiTags('Insights')
@Controller('v1/corpora/:scope/usage')
@Roles('curator')
export class UsageController {
  constructor(
    private readonly figures: UsageService,
    private readonly exports: UsageExportService,
  ) {}

  @Get()
  @Operation('Read the answer rate and the ratings, day by day', UsageView)
  usage(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: PeriodQuery,
  ): Promise<UsageView> {
    return this.figures.overTime(caller, scope, query);
  }

  @Get('questions')
  @Operation('List the most asked questions', TopQuestionPage)
  topQuestions(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: RankingQuery,
  ): Promise<TopQuestionPage> {
    return this.figures.topQuestions(caller, scope, query);
  }

  @Get('cited-pages')
  @Operation('List the most cited documents', DocumentUsePage)
  citedPages(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: RankingQuery,
  ): Promise<DocumentUsePage> {
    return this.figures.citedPages(caller, scope, query);
  }

  @Get('uncited-pages')
  @Operation('List the documents that no answer has cited', DocumentUsePage)
  uncitedPages(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: PageQuery,
  ): Promise<DocumentUsePage> {
    return this.figures.uncitedPages(caller, scope, query);
  }

  @Get('csv')
  @ApiOperation({ summary: 'Export figures or gaps for a spreadsheet' })
  @ApiResponse({
    status: 200,
    description: 'CSV with a header row',
    content: { 'text/csv': { schema: { type: 'string' } } },
  })
  async usageCsv(
    @Caller() caller: Principal,
    @Param() { scope }: ScopePath,
    @Query() query: UsageCsvQuery,
  ): Promise<StreamableFile> {
    const csv = await this.exports.csv(caller, scope, query);
    return new StreamableFile(Buffer.from(csv), {
      type: 'text/csv; charset=utf-8',
      disposition: `attachment; filename="${scope}-${query.table}.csv"`,
    });
  }
}
