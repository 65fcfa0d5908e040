import { Args, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { RecoveredReports } from '../collection/recovered-reports.service.js';
import { RecoveredReportQuery } from './recovery.inputs.js';
import { RecoveredReportPage } from './recovery.views.js';

@Resolver()
@Roles('admin')
export class RecoveredReportsResolver {
  constructor(private readonly reports: RecoveredReports) {}

  @Query(() => RecoveredReportPage)
  recoveredReports(
    @Caller() caller: Principal,
    @Args() query: RecoveredReportQuery,
  ): Promise<RecoveredReportPage> {
    return this.reports.list(caller, query);
  }
}
