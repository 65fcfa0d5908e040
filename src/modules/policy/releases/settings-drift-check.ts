import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { canonicalJson } from '../../../common/hashing.js';
import { ROLE_FIELDS } from './model-config-builder.js';
import { parseModelName } from './model-names.js';
import { ModelSettings } from './model.settings.js';
import { BUILT_IN_ROLES, MODEL_KINDS, type ModelConfiguration } from './release.js';
import { ReleaseRepository } from './release.repository.js';

export const APPLY_SETTINGS_COMMAND = 'footnote release apply --from-settings';
const HOW_TO_APPLY = `To use them, run: ${APPLY_SETTINGS_COMMAND}`;

/** Warns at start-up when the settings name models that the active release does not use. */
@Injectable()
export class SettingsDriftCheck implements OnApplicationBootstrap {
  private readonly logger = new Logger(SettingsDriftCheck.name);

  constructor(
    private readonly releases: ReleaseRepository,
    private readonly settings: ModelSettings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    for (const warning of await this.warnings()) this.logger.warn(warning);
  }

  private async warnings(): Promise<string[]> {
    const { models } = await this.releases.active();
    const differing = [...this.differingServers(models), ...this.differingNames(models)];
    if (differing.length > 0) {
      const names = differing.join(' and ');
      return [
        `The settings ${names} differ from the active release, which stays in force. ${HOW_TO_APPLY}`,
      ];
    }
    const { runsBuiltIn, embedders, scorers } = this.settings;
    const isOffered = runsBuiltIn && !embedders && !scorers && !(models.embedding && models.rerank);
    return isOffered && models.builtIn.length === 0
      ? [
          `The active release does not use the built-in models, which answer by meaning. ${HOW_TO_APPLY}`,
        ]
      : [];
  }

  private differingServers(models: ModelConfiguration): string[] {
    const configured = this.settings.models;
    return MODEL_KINDS.filter(
      (kind) => configured[kind] && canonicalJson(models[kind]) !== canonicalJson(configured[kind]),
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
        return released.some(
          (model) => model.model === named.model && model.language === named.language,
        );
      };
      return names.every(isReleased) ? [] : [`FOOTNOTE_${field.toUpperCase()}`];
    });
  }
}
