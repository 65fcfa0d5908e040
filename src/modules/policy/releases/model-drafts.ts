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

/** Answered by `retrieval`. */
export const RankerSource = extensionPoint<{ readonly version: string }>();

/** Answered by `models`. Rejects with a `Problem` if the model cannot be found or cannot be run. */
export const ModelPinner = extensionPoint<{
  pin(model: string, revision: string | undefined, role: BuiltInRole): Promise<BuiltInModel>;
}>();

/** For a role, the server that takes its place and the field that names its models. */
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
export class ModelDrafts {
  constructor(
    private readonly settings: ModelSettings,
    private readonly discovery: DiscoveryService,
  ) {}

  get ranker(): string | null {
    return RankerSource.find(this.discovery)[0]?.version ?? null;
  }

  /** What `changes` leaves out stays as it is in `base`, and a server set to null is removed. */
  async changed(base: ModelConfiguration, changes: ModelChanges): Promise<ModelConfiguration> {
    return this.draft(base, changes, false);
  }

  /**
   * Also takes in the settings, which never remove a model. Beside other changes they only add
   * what `base` lacks, so that naming a second model does not undo the naming of the first.
   */
  async fromSettings(base: ModelConfiguration, changes: ModelChanges = {}) {
    const named = setIn(changes);
    const isLacking = (field: string) =>
      MODEL_KINDS.some((kind) => kind === field && !base[kind]) ||
      (field.endsWith('Prefix') && !changes.embedders) ||
      BUILT_IN_ROLES.some(
        (role) => ROLE_FIELDS[role].names === field && !base.builtIn.some(hasRole(role)),
      );
    const taken = setIn(this.settings.changes).filter(
      ([field]) => named.length === 0 || isLacking(field),
    );
    return this.draft(base, Object.fromEntries([...taken, ...named]), true);
  }

  private async draft(base: ModelConfiguration, changes: ModelChanges, fillsRoles: boolean) {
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
      const isToFill = kept.length === 0 && (fillsRoles || lostServer) && this.settings.runsBuiltIn;
      const names = changes[field] ?? (isToFill ? ['default'] : null);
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
      ({ language }) => names.includes('default') && !named.some((it) => it.language === language),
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
      (one) => one.model === model && one.revision === (revision ?? one.revision),
    );
    if (known) return known;
    const [pinner] = ModelPinner.find(this.discovery);
    if (!pinner) throw new Error('No module looks up built-in models.');
    return pinner.pin(model, revision, role);
  }
}

const hasRole = (role: BuiltInRole) => (model: AssignedModel) => model.role === role;

function setIn(changes: ModelChanges): [string, unknown][] {
  return Object.entries(changes).filter(([, value]) => value !== undefined);
}
