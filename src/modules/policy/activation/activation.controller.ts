import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseView } from '../api/release.views.js';
import { ActivationInput } from './activation.input.js';
import { Activation } from './activation.service.js';

@ApiTags('Releases')
@Controller('v1/releases')
export class ActivationController {
  constructor(private readonly activation: Activation) {}

  @Post(':releaseId/activation')
  @Roles('operator')
  @Operation('Give new tasks this release', ReleaseView)
  activateRelease(
    @Caller() caller: Principal,
    @Param('releaseId') releaseId: string,
    @Body() input: ActivationInput,
  ): Promise<ReleaseView> {
    return this.activation.activate(caller, releaseId, input);
  }

  @Post(':releaseId/rollback')
  @Roles('operator')
  @Operation('Withdraw a release for good', ReleaseView)
  rollBackRelease(
    @Caller() caller: Principal,
    @Param('releaseId') releaseId: string,
  ): Promise<ReleaseView> {
    return this.activation.rollBack(caller, releaseId);
  }
}
