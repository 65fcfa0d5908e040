import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { extensionPoint } from '../../../common/extension-point.js';
import { DEFAULT_MODELS } from './default-models.js';
import { type ModelName, parseModelName } from './model-names.js';
import { type ModelChanges, ModelSettings } from './model.settings.js';
import {
  type AssignedModel,
  BUILT_IN_ROLES,
  type BuiltInModel,
  type BuiltInRole,
  MODEL_KINDS,
  type ModelConfiguration,
} from './release.js';

/** Marks the provider in `retrieval` that reports the version of the ranker's weights. */
export const RankerSource = extensionPoint<{ readonly version: string }>();

/**
 * Marks the provider in `models` that resolves a model's name to a revision and a hash. It rejects
 * with a `Problem` if the model cannot be found or run.
 */
export const ModelPinner = extensionPoint<{
  pin(model: string, revision: string | undefined, role: BuiltInRole): Promise<BuiltInModel>;
}>();

/** For each built-in role, the server that replaces it and the field that names its models. */
export const ROLE_FIELDS: Record<
  BuiltInRole,
  { server?: 'embedding' | 'rerank'; names: 'embedders' | 'scorers' | 'entailment' }
> = {
  embedder: { server: 'embedding', names: 'embedders' },
  scorer: { server: 'rerank', names: 'scorers' },
  entailment: { names: 'entailment' },
};

/** Works out the models of a new release. */
@Injectable()
export class ModelConfigBuilder {
  constructor(
    private readonly settings: ModelSettings,
    private readonly discovery: DiscoveryService,
  ) {}

  get ranker(): string | null {
    return RankerSource.find(this.discovery)[0]?.version ?? null;
  }

  /**
   * Applies `changes` to `base`. A field that is left out is kept, and a server set to null is
   * removed.
   */
  async withChanges(base: ModelConfiguration, changes: ModelChanges): Promise<ModelConfiguration> {
    return this.build(base, changes, false);
  }

  /**
   * Like `withChanges`, but also applies the settings, which never remove a model. If `changes` is
   * not empty, the settings only fill in what `base` lacks, so they do not undo an earlier change.
   */
  async fromSettings(base: ModelConfiguration, changes: ModelChanges = {}) {
    const named = definedEntries(changes);
    const isMissingFromBase = (field: string) =>
      MODEL_KINDS.some((kind) => kind === field && !base[kind]) ||
      (field.endsWith('Prefix') && !changes.embedders) ||
      BUILT_IN_ROLES.some(
        (role) => ROLE_FIELDS[role].names === field && !base.builtIn.some(hasRole(role)),
      );
    const settingEntries = definedEntries(this.settings.changes).filter(
      ([field]) => named.length === 0 || isMissingFromBase(field),
    );
    return this.build(base, Object.fromEntries([...settingEntries, ...named]), true);
  }

  private async build(base: ModelConfiguration, changes: ModelChanges, fillEmptyRoles: boolean) {
    const {
      chat = base.chat,
      rewrite = base.rewrite,
      embedding = base.embedding,
      rerank = base.rerank,
    } = changes;
    const servers = { chat, rewrite, embedding, rerank };
    const builtIn: AssignedModel[] = [];
    for (const role of BUILT_IN_ROLES) {
      const { server, names: field } = ROLE_FIELDS[role];
      if (server && servers[server]) continue;
      const kept = base.builtIn.filter(hasRole(role));
      const lostServer = server !== undefined && base[server] !== null;
      const needsDefault =
        kept.length === 0 && (fillEmptyRoles || lostServer) && this.settings.runsBuiltIn;
      const names = changes[field] ?? (needsDefault ? ['default'] : null);
      builtIn.push(...(names ? await this.assign(role, names, kept, changes) : kept));
    }
    return { ...servers, builtIn, ranker: this.ranker };
  }

  private async assign(
    role: BuiltInRole,
    names: string[],
    kept: AssignedModel[],
    { queryPrefix, documentPrefix }: ModelChanges,
  ): Promise<AssignedModel[]> {
    const named = names.flatMap((name) => parseModelName(name) ?? []);
    const defaults = DEFAULT_MODELS.filter(hasRole(role)).filter(
      ({ language }) =>
        names.includes('default') && !named.some((name) => name.language === language),
    );
    const prefixes = role === 'embedder' && {
      ...(queryPrefix && { queryPrefix }),
      ...(documentPrefix && { documentPrefix }),
    };
    const pinned = named.map(async (name) => {
      const { model, revision, sha256 } = await this.pin(name, role, kept);
      return { role, language: name.language, model, revision, sha256, ...prefixes };
    });
    return [...defaults, ...(await Promise.all(pinned))];
  }

  /** A model that is pinned already keeps its revision, and needs no hub. */
  private async pin({ model, revision }: ModelName, role: BuiltInRole, kept: AssignedModel[]) {
    const known = [...kept, ...DEFAULT_MODELS.filter(hasRole(role))].find(
      (candidate) =>
        candidate.model === model && candidate.revision === (revision ?? candidate.revision),
    );
    if (known) return known;
    const [pinner] = ModelPinner.find(this.discovery);
    if (!pinner) throw new Error('No module looks up built-in models.');
    return pinner.pin(model, revision, role);
  }
}

const hasRole = (role: BuiltInRole) => (model: AssignedModel) => model.role === role;

function definedEntries(changes: ModelChanges): [string, unknown][] {
  return Object.entries(changes).filter(([, value]) => value !== undefined);
}
