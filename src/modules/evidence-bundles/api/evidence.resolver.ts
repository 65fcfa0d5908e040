import { Query, Resolver } from '@nestjs/graphql';
import { OpenToVisitors, ROLES, Roles } from '../../auth/index.js';
import { SigningKeysService } from '../keys/signing-keys.service.js';
import { KeySetView } from './key-set.views.js';

@Resolver()
export class EvidenceResolver {
  constructor(private readonly keys: SigningKeysService) {}

  @Query(() => KeySetView, { description: 'The public keys that verify evidence bundles.' })
  @Roles(...ROLES)
  @OpenToVisitors()
  signingKeys(): Promise<KeySetView> {
    return this.keys.published();
  }
}
