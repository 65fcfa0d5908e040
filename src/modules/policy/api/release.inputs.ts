import { InputType } from '@nestjs/graphql';
import { Transform } from 'class-transformer';
import { IsObject, IsOptional, Length } from 'class-validator';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, Flag, Nested, NULLABLE, OPTIONAL } from '../../../common/api/index.js';
import { IsServiceUrl } from '../bundle/http-tool.js';
import { AreModelNames } from '../releases/model-names.js';
import { baseUrl } from '../releases/model.settings.js';

@InputType()
export class ModelEndpointInput {
  @ApiField(() => String, 'The OpenAI-compatible base URL.')
  @Transform(({ value }: { value: unknown }) =>
    typeof value === 'string' ? baseUrl(value) : value,
  )
  @IsServiceUrl()
  url!: string;

  @ApiField(() => String, 'The name that the server knows the model by.')
  @Length(1, 200)
  model!: string;
}

@InputType()
export class EmbeddingEndpointInput extends ModelEndpointInput {
  @ApiField(() => String, 'Put before a question.', OPTIONAL)
  @IsOptional()
  @Length(1, 500)
  queryPrefix?: string;

  @ApiField(() => String, 'Put before a chunk.', OPTIONAL)
  @IsOptional()
  @Length(1, 500)
  documentPrefix?: string;
}

@InputType()
export class ModelsInput {
  @Nested(ModelEndpointInput, 'Null removes it.', NULLABLE)
  chat?: ModelEndpointInput | null;

  @Nested(ModelEndpointInput, 'Null removes it.', NULLABLE)
  rewrite?: ModelEndpointInput | null;

  @Nested(EmbeddingEndpointInput, 'Null removes it.', NULLABLE)
  embedding?: EmbeddingEndpointInput | null;

  @Nested(ModelEndpointInput, 'Null removes it.', NULLABLE)
  rerank?: ModelEndpointInput | null;

  @ApiField(() => [String], 'Built-in embedders, named as in `FOOTNOTE_EMBEDDERS`.', OPTIONAL)
  @IsOptional()
  @AreModelNames()
  embedders?: string[];

  @ApiField(() => String, 'Put before a question, for those embedders.', OPTIONAL)
  @IsOptional()
  @Length(1, 500)
  queryPrefix?: string;

  @ApiField(() => String, 'Put before a chunk, for those embedders.', OPTIONAL)
  @IsOptional()
  @Length(1, 500)
  documentPrefix?: string;

  @ApiField(() => [String], 'Built-in pair scorers, named as in `FOOTNOTE_SCORERS`.', OPTIONAL)
  @IsOptional()
  @AreModelNames()
  scorers?: string[];

  @ApiField(
    () => [String],
    'The built-in entailment model, named as in `FOOTNOTE_ENTAILMENT`.',
    OPTIONAL,
  )
  @IsOptional()
  @AreModelNames()
  entailment?: string[];
}

@InputType()
export class CreateReleaseInput {
  @ApiField(() => GraphQLJSON, "A whole policy bundle. By default the active release's.", OPTIONAL)
  @IsOptional()
  @IsObject()
  bundle?: object | null;

  @Flag("Take in the models that the service's settings name, and the default built-in ones.")
  fromSettings?: boolean | null;

  @Nested(ModelsInput, 'Models that replace those.')
  models?: ModelsInput | null;
}
