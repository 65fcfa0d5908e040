import { Controller, Get, Param, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Public, Roles } from '../../auth/index.js';
import { EvidenceBundlesService } from '../evidence-bundles.service.js';
import { SigningKeysService } from '../keys/signing-keys.service.js';
import { KeySetView } from './key-set.views.js';

const ZIP = 'application/zip';

@ApiTags('Evidence')
@Controller()
export class EvidenceController {
  constructor(
    private readonly bundles: EvidenceBundlesService,
    private readonly keys: SigningKeysService,
  ) {}

  @Get('v1/research-tasks/:taskId/evidence')
  @Roles('asker')
  @ApiOperation({ summary: 'Get the evidence bundle of a task that has ended' })
  @ApiResponse({
    status: 200,
    description: 'A signed BagIt bag',
    content: { [ZIP]: { schema: { type: 'string', format: 'binary' } } },
  })
  async evidence(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
  ): Promise<StreamableFile> {
    const zip = await this.bundles.issue(caller, taskId);
    const disposition = `attachment; filename="${taskId}.zip"`;
    return new StreamableFile(zip, { type: ZIP, disposition });
  }

  @Get('.well-known/jwks.json')
  @Public()
  @Operation('Get the public keys that verify evidence bundles', KeySetView)
  signingKeys(): Promise<KeySetView> {
    return this.keys.published();
  }
}
