import { IsDefined, IsIn, IsOptional, ValidateIf } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';
import { IsServiceUrl } from '../bundle/http-tool.js';
import { AreModelNames } from './model-names.js';
import type { ModelEndpoint, ModelServers, Prefixes } from './release.js';

const WITH_URL = { message: '$property must be set together with its URL' };

/** Servers, and built-in models by name. The prefixes are for the embedders that are named. */
export interface ModelChanges extends Partial<ModelServers>, Prefixes {
  embedders?: string[];
  scorers?: string[];
  entailment?: string[];
}

/** The models of the first release. Later changes take effect only through a new release. */
export class ModelSettings {
  @Setting('FOOTNOTE_MODELS', '`off` runs no built-in model and downloads nothing.')
  @IsIn(['on', 'off'])
  builtIn: string = 'on';

  @Setting(
    'FOOTNOTE_EMBEDDERS',
    'Built-in embedders, each as `[en=]publisher/name[@revision]`, or `default` or `none`.',
    'the default models',
  )
  @IsOptional()
  @AreModelNames()
  embedders?: string[];

  @Setting('FOOTNOTE_SCORERS', 'Built-in pair scorers, named like embedders.', 'the default models')
  @IsOptional()
  @AreModelNames()
  scorers?: string[];

  @Setting(
    'FOOTNOTE_ENTAILMENT',
    'The built-in entailment model, named like embedders.',
    'the default model',
  )
  @IsOptional()
  @AreModelNames()
  entailment?: string[];

  @Setting(
    'FOOTNOTE_CHAT_URL',
    'OpenAI-compatible base URL of the model planner, ending in `/v1`.',
    'the extractive planner',
  )
  @IsOptional()
  @IsServiceUrl()
  chatUrl?: string;

  @Setting('FOOTNOTE_CHAT_MODEL', 'The chat model.')
  @ValidateIf((settings: ModelSettings) => settings.chatUrl !== undefined)
  @IsDefined(WITH_URL)
  chatModel?: string;

  @Setting(
    'FOOTNOTE_REWRITE_URL',
    'OpenAI-compatible base URL of a model that rewrites questions.',
    'the chat model, if there is one',
  )
  @IsOptional()
  @IsServiceUrl()
  rewriteUrl?: string;

  @Setting('FOOTNOTE_REWRITE_MODEL', 'The model that rewrites questions.')
  @ValidateIf((settings: ModelSettings) => settings.rewriteUrl !== undefined)
  @IsDefined(WITH_URL)
  rewriteModel?: string;

  @Setting('FOOTNOTE_EMBEDDING_URL', 'Base URL of the embedding server.', 'the built-in embedders')
  @IsOptional()
  @IsServiceUrl()
  embeddingUrl?: string;

  @Setting('FOOTNOTE_EMBEDDING_MODEL', 'The embedding model.')
  @ValidateIf((settings: ModelSettings) => settings.embeddingUrl !== undefined)
  @IsDefined(WITH_URL)
  embeddingModel?: string;

  @Setting('FOOTNOTE_EMBEDDING_QUERY_PREFIX', 'Put before a question, such as `search_query:`.')
  queryPrefix?: string;

  @Setting('FOOTNOTE_EMBEDDING_DOCUMENT_PREFIX', 'Put before a chunk, such as `search_document:`.')
  documentPrefix?: string;

  @Setting('FOOTNOTE_RERANK_URL', 'Base URL of the rerank server.', 'the built-in scorers')
  @IsOptional()
  @IsServiceUrl()
  rerankUrl?: string;

  @Setting('FOOTNOTE_RERANK_MODEL', 'The rerank model.')
  @ValidateIf((settings: ModelSettings) => settings.rerankUrl !== undefined)
  @IsDefined(WITH_URL)
  rerankModel?: string;

  get runsBuiltIn(): boolean {
    return this.builtIn === 'on';
  }

  /** The settings that are set, as changes to a release's models. */
  get changes(): ModelChanges {
    const { embedders, scorers, entailment, queryPrefix, documentPrefix } = this;
    const servers = Object.entries(this.models).filter(([, server]) => server !== null);
    return {
      ...Object.fromEntries(servers),
      ...(this.runsBuiltIn && embedders && { embedders, queryPrefix, documentPrefix }),
      ...(this.runsBuiltIn && scorers && { scorers }),
      ...(this.runsBuiltIn && entailment && { entailment }),
    };
  }

  get models(): ModelServers {
    const { queryPrefix, documentPrefix } = this;
    const embedding = endpoint(this.embeddingUrl, this.embeddingModel);
    return {
      chat: endpoint(this.chatUrl, this.chatModel),
      rewrite: endpoint(this.rewriteUrl, this.rewriteModel),
      embedding: embedding && { ...embedding, queryPrefix, documentPrefix },
      rerank: endpoint(this.rerankUrl, this.rerankModel),
    };
  }
}

export function baseUrl(url: string): string {
  return url.replace(/(?<!\/)\/+$/, '');
}

function endpoint(url?: string, model?: string): ModelEndpoint | null {
  return url && model ? { url: baseUrl(url), model } : null;
}
