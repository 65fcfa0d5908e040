import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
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

@ApiTags('Access')
@Controller('v1')
export class AccessController {
  constructor(
    private readonly keys: ApiKeysService,
    private readonly projectsService: ProjectsService,
    private readonly trail: AuditTrailService,
  ) {}

  @Get('caller')
  @Roles(...ROLES)
  @Operation('Who the key belongs to', CallerView)
  @OpenToVisitors()
  caller(@Caller() { projectId, subject, roles, groups, scopes }: Principal): CallerView {
    return { projectId, subject, roles, groups, scopes };
  }

  @Post('api-keys')
  @Roles('admin', 'operator')
  @Operation('Make a key', CreatedApiKeyView, 201)
  createApiKey(
    @Caller() caller: Principal,
    @Body() input: CreateApiKeyInput,
  ): Promise<CreatedApiKeyView> {
    return this.keys.create(caller, input);
  }

  @Get('api-keys')
  @Roles('admin', 'operator')
  @Operation('List keys', ApiKeyPage)
  apiKeys(@Caller() caller: Principal, @Query() query: ApiKeyQuery): Promise<ApiKeyPage> {
    return this.keys.list(caller, query);
  }

  @Delete('api-keys/:keyId')
  @Roles('admin', 'operator')
  @Operation('Revoke a key', ApiKeyView)
  revokeApiKey(@Caller() caller: Principal, @Param('keyId') keyId: string): Promise<ApiKeyView> {
    return this.keys.revoke(caller, keyId);
  }

  @Post('projects')
  @Roles('operator')
  @Operation('Make a project', ProjectView, 201)
  createProject(
    @Caller() caller: Principal,
    @Body() input: CreateProjectInput,
  ): Promise<ProjectView> {
    return this.projectsService.create(caller, input.projectId);
  }

  @Get('projects')
  @Roles('operator')
  @Operation('List projects', ProjectPage)
  projects(@Query() query: PageQuery): Promise<ProjectPage> {
    return this.projectsService.list(query);
  }

  @Get('audit-entries')
  @Roles('admin', 'operator')
  @Operation('Read the audit log, newest first', AuditEntryPage)
  auditEntries(@Caller() caller: Principal, @Query() query: AuditQuery): Promise<AuditEntryPage> {
    return this.trail.list(caller, query);
  }
}
