import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { canonicalJson } from '../../../common/hashing.js';
import { ROLE_FIELDS } from './model-drafts.js';
import { parseModelName } from './model-names.js';
import { ModelSettings } from './model.settings.js';
import { BUILT_IN_ROLES, MODEL_KINDS, type ModelConfiguration } from './release.js';
import { Releases } from './releases.js';

export const TO_USE_SETTINGS = 'footnote release apply --from-settings';
const COMMAND = `To use them, run: ${TO_USE_SETTINGS}`;

/** Tells the operator of models that the settings offer and the active release does not use. */
@Injectable()
export class UnreleasedSettings implements OnApplicationBootstrap {
  private readonly logger = new Logger(UnreleasedSettings.name);

  constructor(
    private readonly releases: Releases,
    private readonly settings: ModelSettings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    for (const advice of await this.advice()) this.logger.warn(advice);
  }

  private async advice(): Promise<string[]> {
    const { models } = await this.releases.active();
    const differing = [...this.differingServers(models), ...this.differingNames(models)];
    if (differing.length > 0) {
      const names = differing.join(' and ');
      return [
        `The settings ${names} differ from the active release, which stays in force. ${COMMAND}`,
      ];
    }
    const { runsBuiltIn, embedders, scorers } = this.settings;
    const isOffered = runsBuiltIn && !embedders && !scorers && !(models.embedding && models.rerank);
    return isOffered && models.builtIn.length === 0
      ? [`The active release does not use the built-in models, which answer by meaning. ${COMMAND}`]
      : [];
  }

  private differingServers(models: ModelConfiguration): string[] {
    const set = this.settings.models;
    return MODEL_KINDS.filter(
      (kind) => set[kind] && canonicalJson(models[kind]) !== canonicalJson(set[kind]),
    ).map((kind) => `FOOTNOTE_${kind.toUpperCase()}_*`);
  }

  private differingNames(models: ModelConfiguration): string[] {
    return BUILT_IN_ROLES.flatMap((role) => {
      const { server, names: field } = ROLE_FIELDS[role];
      const names = !(server && models[server]) && this.settings.changes[field];
      if (!names) return [];
      const released = models.builtIn.filter((model) => model.role === role);
      const isReleased = (name: string) => {
        const named = parseModelName(name);
        if (!named) return (name === 'none') === (released.length === 0);
        return released.some((it) => it.model === named.model && it.language === named.language);
      };
      return names.every(isReleased) ? [] : [`FOOTNOTE_${field.toUpperCase()}`];
    });
  }
}
