import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { RequiredSuitesService } from '../suites/required-suites.service.js';
import { SuitesService } from '../suites/suites.service.js';
import {
  CaseFromTaskInput,
  CreateSuiteInput,
  RequiredSuiteInput,
  SuiteCasesArgs,
  SuiteQuery,
} from './suite.inputs.js';
import { RequiredSuiteView, SuiteCasePage, SuitePage, SuiteView } from './suite.views.js';

@Resolver()
@Roles('admin')
export class SuitesResolver {
  constructor(
    private readonly catalogue: SuitesService,
    private readonly required: RequiredSuitesService,
  ) {}

  @Mutation(() => SuiteView, { description: 'Stores a version of a suite.' })
  createSuite(
    @Caller() caller: Principal,
    @Args('input') input: CreateSuiteInput,
  ): Promise<SuiteView> {
    return this.catalogue.create(caller, input);
  }

  @Mutation(() => SuiteView, { description: 'Turns a task or handoff into a case.' })
  addSuiteCase(
    @Caller() caller: Principal,
    @Args('input') input: CaseFromTaskInput,
  ): Promise<SuiteView> {
    return this.catalogue.addCase(caller, input);
  }

  @Query(() => SuitePage, { description: 'Every version, newest first.' })
  suites(@Caller() caller: Principal, @Args() query: SuiteQuery): Promise<SuitePage> {
    return this.catalogue.list(caller, query);
  }

  @Query(() => SuiteView, { description: 'Read a version of a suite.' })
  suite(
    @Caller() caller: Principal,
    @Args('suiteId', { type: () => ID }) suiteId: string,
  ): Promise<SuiteView> {
    return this.catalogue.get(caller, suiteId);
  }

  @Query(() => SuiteCasePage, { description: 'List the cases of a suite.' })
  suiteCases(
    @Caller() caller: Principal,
    @Args() { suiteId, ...query }: SuiteCasesArgs,
  ): Promise<SuiteCasePage> {
    return this.catalogue.cases(caller, suiteId, query);
  }

  @Query(() => RequiredSuiteView, { description: 'Read which suite a scope requires.' })
  requiredSuite(
    @Caller() caller: Principal,
    @Args('scope') scope: string,
  ): Promise<RequiredSuiteView> {
    return this.required.get(caller, scope);
  }

  @Mutation(() => RequiredSuiteView, { description: 'Require a suite to pass.' })
  requireSuite(
    @Caller() caller: Principal,
    @Args('scope') scope: string,
    @Args('input') input: RequiredSuiteInput,
  ): Promise<RequiredSuiteView> {
    return this.required.set(caller, scope, input);
  }

  @Mutation(() => RequiredSuiteView, { description: 'Require no suite in a scope.' })
  liftRequiredSuite(
    @Caller() caller: Principal,
    @Args('scope') scope: string,
  ): Promise<RequiredSuiteView> {
    return this.required.lift(caller, scope);
  }
}
