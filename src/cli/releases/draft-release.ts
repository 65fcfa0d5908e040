import { OperatorError } from '../../common/operator-error.js';
import type { Schema } from '../client/index.js';

export interface DraftOptions {
  bundle?: string;
  fromSettings?: boolean;
}

export async function draftRelease({
  bundle,
  fromSettings,
}: DraftOptions): Promise<Schema<'CreateReleaseInput'>> {
  if (!bundle && !fromSettings) {
    throw new OperatorError('Say what changes: --bundle FILE, --from-settings, or both.');
  }
  const { readBundleFile } = await import('./bundle-file.js');
  return {
    ...(bundle && { bundle: await readBundleFile(bundle) }),
    ...(fromSettings && { fromSettings, models: await modelsSetInThisShell() }),
  };
}

async function modelsSetInThisShell(): Promise<object> {
  const { readSettings } = await import('../../common/settings/setting.js');
  const { ModelSettings } = await import('../../modules/policy/releases/model.settings.js');
  const endpoints = Object.entries(readSettings(ModelSettings).models);
  return Object.fromEntries(endpoints.filter(([, endpoint]) => endpoint !== null));
}
