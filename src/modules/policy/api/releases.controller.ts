import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseCatalogue } from '../releases/release-catalogue.service.js';
import { CreateReleaseInput } from './release.inputs.js';
import { ReleasePage, ReleaseView } from './release.views.js';

@ApiTags('Releases')
@Controller('v1/releases')
export class ReleasesController {
  constructor(private readonly catalogue: ReleaseCatalogue) {}

  @Post()
  @Roles('operator')
  @Operation('Make a release, without activating it', ReleaseView, 201)
  createRelease(
    @Caller() caller: Principal,
    @Body() input: CreateReleaseInput,
  ): Promise<ReleaseView> {
    return this.catalogue.create(caller, input);
  }

  @Get()
  @Roles('operator')
  @Operation('List releases, newest first', ReleasePage)
  releases(@Query() query: PageQuery): Promise<ReleasePage> {
    return this.catalogue.list(query);
  }

  @Get(':releaseId')
  @Roles('operator')
  @Operation('Read a release, or with the id `active` the active one', ReleaseView)
  release(@Param('releaseId') releaseId: string): Promise<ReleaseView> {
    return this.catalogue.get(releaseId);
  }
}
