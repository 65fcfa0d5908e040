import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, OpenToVisitors, Roles } from '../access-rules.js';
import { ApiKeysService } from '../api-keys.service.js';
import { AuditTrailService } from '../audit-trail.service.js';
import { type Principal, ROLES } from '../principal.js';
import { ProjectsService } from '../projects.service.js';
import { ApiKeyQuery, CreateApiKeyInput } from './api-key.inputs.js';
import { ApiKeyPage, ApiKeyView, CallerView, CreatedApiKeyView } from './api-key.views.js';
import { AuditQuery } from './audit.inputs.js';
import { AuditEntryPage } from './audit.views.js';
import { CreateProjectInput } from './project.inputs.js';
import { ProjectPage, ProjectView } from './project.views.js';

@Resolver()
export class AccessResolver {
  constructor(
    private readonly keys: ApiKeysService,
    private readonly projectsService: ProjectsService,
    private readonly trail: AuditTrailService,
  ) {}

  @Query(() => CallerView, { description: 'Who the key belongs to.' })
  @Roles(...ROLES)
  @OpenToVisitors()
  caller(@Caller() caller: Principal): CallerView {
    return caller;
  }

  @Mutation(() => CreatedApiKeyView, { description: 'Make a key.' })
  @Roles('admin', 'operator')
  createApiKey(
    @Caller() caller: Principal,
    @Args('input') input: CreateApiKeyInput,
  ): Promise<CreatedApiKeyView> {
    return this.keys.create(caller, input);
  }

  @Query(() => ApiKeyPage, { description: 'List keys.' })
  @Roles('admin', 'operator')
  apiKeys(@Caller() caller: Principal, @Args() query: ApiKeyQuery): Promise<ApiKeyPage> {
    return this.keys.list(caller, query);
  }

  @Mutation(() => ApiKeyView, { description: 'Revoke a key.' })
  @Roles('admin', 'operator')
  revokeApiKey(
    @Caller() caller: Principal,
    @Args('keyId', { type: () => ID }) keyId: string,
  ): Promise<ApiKeyView> {
    return this.keys.revoke(caller, keyId);
  }

  @Mutation(() => ProjectView, { description: 'Make a project.' })
  @Roles('operator')
  createProject(
    @Caller() caller: Principal,
    @Args('input') input: CreateProjectInput,
  ): Promise<ProjectView> {
    return this.projectsService.create(caller, input.projectId);
  }

  @Query(() => ProjectPage, { description: 'List projects.' })
  @Roles('operator')
  projects(@Args() query: PageQuery): Promise<ProjectPage> {
    return this.projectsService.list(query);
  }

  @Query(() => AuditEntryPage, { description: 'Read the audit log, newest first.' })
  @Roles('admin', 'operator')
  auditEntries(@Caller() caller: Principal, @Args() query: AuditQuery): Promise<AuditEntryPage> {
    return this.trail.list(caller, query);
  }
}
