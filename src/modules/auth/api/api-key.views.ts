import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { type Role, ROLES } from '../principal.js';

@ObjectType('Caller')
export class CallerView {
  @ApiField(() => ID, 'The project that the key belongs to.')
  projectId!: string;

  @ApiField(() => String, 'Who holds the key.')
  subject!: string;

  @ApiField(() => [String], 'What the holder may do.', { values: ROLES })
  roles!: Role[];

  @ApiField(() => [String], 'Matched against the access lists of documents.')
  groups!: string[];
}

@ObjectType('ApiKey')
export class ApiKeyView extends CallerView {
  @ApiField(() => ID, 'Names the key without revealing it.')
  keyId!: string;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;

  @ApiField(() => Date, 'When it stopped working.', NULLABLE)
  revokedAt!: Date | null;
}

@ObjectType('CreatedApiKey')
export class CreatedApiKeyView extends ApiKeyView {
  @ApiField(() => String, 'The secret. It is shown this once.')
  key!: string;
}

@ObjectType()
export class ApiKeyPage extends PageOf(ApiKeyView) {}
