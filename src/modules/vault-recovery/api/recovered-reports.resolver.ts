import { Args, ID, Query, Resolver } from '@nestjs/graphql';
import { ReportView } from '../../artifacts/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { RecoveredReportsService } from '../collection/recovered-reports.service.js';
import { RecoveredReportQuery } from './recovery.inputs.js';
import { RecoveredReportPage } from './recovery.views.js';

@Resolver()
@Roles('admin')
export class RecoveredReportsResolver {
  constructor(private readonly reports: RecoveredReportsService) {}

  @Query(() => RecoveredReportPage, { description: 'List the reports recovered from the vault.' })
  recoveredReports(
    @Caller() caller: Principal,
    @Args() query: RecoveredReportQuery,
  ): Promise<RecoveredReportPage> {
    return this.reports.list(caller, query);
  }

  @Query(() => ReportView, { description: 'Read a report that was recovered from the vault.' })
  async recoveredReport(
    @Caller() caller: Principal,
    @Args('taskId', { type: () => ID }) taskId: string,
    @Args('sha256') sha256: string,
  ): Promise<ReportView> {
    const bytes = await this.reports.report(caller, `${taskId}/${sha256}`);
    return JSON.parse(bytes.toString()) as ReportView;
  }
}
