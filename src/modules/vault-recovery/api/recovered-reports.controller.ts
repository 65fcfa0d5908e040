import { Controller, Get, Header, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { ReportView } from '../../artifacts/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { RecoveredReportsService } from '../collection/recovered-reports.service.js';
import { RecoveredReportQuery } from './recovery.inputs.js';
import { RecoveredReportPage } from './recovery.views.js';

@ApiTags('Vault')
@Controller('v1/recovered-reports')
@Roles('admin')
export class RecoveredReportsController {
  constructor(private readonly reports: RecoveredReportsService) {}

  @Get()
  @Operation('List the reports recovered from the vault', RecoveredReportPage)
  recoveredReports(
    @Caller() caller: Principal,
    @Query() query: RecoveredReportQuery,
  ): Promise<RecoveredReportPage> {
    return this.reports.list(caller, query);
  }

  @Get(':taskId/:sha256')
  @Header('content-type', 'application/json; charset=utf-8')
  @Operation("Get a recovered report's exact bytes", ReportView)
  recoveredReport(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Param('sha256') sha256: string,
  ): Promise<Buffer> {
    return this.reports.report(caller, `${taskId}/${sha256}`);
  }

  @Get(':taskId/:sha256/sources/:documentVersion')
  @ApiOperation({ summary: 'Read the stored text that a recovered report quotes' })
  @ApiProduces('text/plain')
  @ApiOkResponse({ type: String })
  async recoveredText(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Param('sha256') sha256: string,
    @Param('documentVersion') documentVersion: string,
  ): Promise<string> {
    return (await this.reports.source(caller, `${taskId}/${sha256}`, documentVersion)).toString();
  }
}
