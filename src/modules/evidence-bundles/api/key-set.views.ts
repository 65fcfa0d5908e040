import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField } from '../../../common/api/index.js';

@ObjectType('SigningKey')
export class SigningKeyView {
  @ApiField(() => ID, "The key's thumbprint (RFC 7638), by which a signature names it.")
  kid!: string;

  @ApiField(() => String, 'Always `OKP`.')
  kty!: string;

  @ApiField(() => String, 'Always `Ed25519`.')
  crv!: string;

  @ApiField(() => String, 'Always `EdDSA`.')
  alg!: string;

  @ApiField(() => String, 'Always `sig`.')
  use!: string;

  @ApiField(() => String, 'The public key, in base64url.')
  x!: string;
}

@ObjectType('KeySet')
export class KeySetView {
  @ApiField(() => [SigningKeyView], 'The current key, then the earlier ones that are not revoked.')
  keys!: SigningKeyView[];
}
