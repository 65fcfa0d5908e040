import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { LargeBody } from '../../corpus/index.js';
import { MAX_SUITE_BYTES } from '../cases/read-cases.js';
import { RequiredSuitesService } from '../suites/required-suites.service.js';
import { SuitesService } from '../suites/suites.service.js';
import {
  CaseFromTaskInput,
  CreateSuiteInput,
  RequiredSuiteInput,
  SuiteQuery,
} from './suite.inputs.js';
import { RequiredSuiteView, SuiteCasePage, SuitePage, SuiteView } from './suite.views.js';

@ApiTags('Evaluation')
@Controller('v1')
@Roles('admin')
export class SuitesController {
  constructor(
    private readonly catalogue: SuitesService,
    private readonly required: RequiredSuitesService,
  ) {}

  @Post('suites')
  @LargeBody(MAX_SUITE_BYTES)
  @Operation('Store a version of a suite', SuiteView, 201)
  createSuite(@Caller() caller: Principal, @Body() input: CreateSuiteInput): Promise<SuiteView> {
    return this.catalogue.create(caller, input);
  }

  @Post('suite-cases')
  @Operation('Turn a task or handoff into a case, in a new version of a suite', SuiteView, 201)
  addSuiteCase(@Caller() caller: Principal, @Body() input: CaseFromTaskInput): Promise<SuiteView> {
    return this.catalogue.addCase(caller, input);
  }

  @Get('suites')
  @Operation('List versions of suites, newest first', SuitePage)
  suites(@Caller() caller: Principal, @Query() query: SuiteQuery): Promise<SuitePage> {
    return this.catalogue.list(caller, query);
  }

  @Get('suites/:suiteId')
  @Operation('Read a version of a suite', SuiteView)
  suite(@Caller() caller: Principal, @Param('suiteId') suiteId: string): Promise<SuiteView> {
    return this.catalogue.get(caller, suiteId);
  }

  @Get('suites/:suiteId/cases')
  @Operation('List its cases', SuiteCasePage)
  suiteCases(
    @Caller() caller: Principal,
    @Param('suiteId') suiteId: string,
    @Query() query: PageQuery,
  ): Promise<SuiteCasePage> {
    return this.catalogue.cases(caller, suiteId, query);
  }

  @Get('corpora/:scope/required-suite')
  @Operation('Read which suite a scope requires', RequiredSuiteView)
  requiredSuite(
    @Caller() caller: Principal,
    @Param('scope') scope: string,
  ): Promise<RequiredSuiteView> {
    return this.required.get(caller, scope);
  }

  @Put('corpora/:scope/required-suite')
  @Operation('Require a suite to pass', RequiredSuiteView)
  requireSuite(
    @Caller() caller: Principal,
    @Param('scope') scope: string,
    @Body() input: RequiredSuiteInput,
  ): Promise<RequiredSuiteView> {
    return this.required.set(caller, scope, input);
  }

  @Delete('corpora/:scope/required-suite')
  @Operation('Require it no longer', RequiredSuiteView)
  liftRequiredSuite(
    @Caller() caller: Principal,
    @Param('scope') scope: string,
  ): Promise<RequiredSuiteView> {
    return this.required.lift(caller, scope);
  }
}
