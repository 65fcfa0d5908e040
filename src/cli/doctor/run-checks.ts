// Loading the app declares every module's settings.
import '../../app/app.module.js';
import '../../app/server.settings.js';
import { unconfiguredServers, withServers } from '../local-servers/index.js';
import { Problem } from '../../common/problem.js';
import { declaredSettings, readSettings } from '../../common/settings/setting.js';
import { INSTALL_CHINESE, INSTALL_TESSERACT } from '../../modules/parsing/ocr/recognition.js';
import { installedLanguages } from '../../modules/parsing/ocr/tesseract.js';
import { ServiceClient } from '../client/index.js';
import { guardChecks, type Check, check } from './check.js';
import { checkCluster } from './cluster-checks.js';
import { checkPostgres } from './postgres-checks.js';
import { checkRedis } from './redis-checks.js';

/** Runs every check of `footnote doctor`. It changes nothing. */
export async function runChecks(): Promise<Check[]> {
  const isPrivate = unconfiguredServers().includes('postgres');
  return [
    ...(await guardChecks('settings', checkSettings)),
    ...(await guardChecks('postgres', () =>
      withServers(() => checkPostgres(isPrivate), ['postgres']),
    )),
    ...(await guardChecks('redis', () => withServers(checkRedis, ['redis']))),
    ...(await guardChecks('opensearch', checkCluster)),
    checkOcr(),
    ...(await checkService()),
  ];
}

function checkSettings(): Check[] {
  for (const settings of declaredSettings.keys()) readSettings(settings);
  return [check('settings', `All are valid. Node is ${process.version}.`, false)];
}

/** Every other format is read without Tesseract, so its absence is a warning. */
function checkOcr(): Check {
  const languages = installedLanguages();
  const fault =
    languages.length === 0
      ? `Scans and pictures cannot be read. ${INSTALL_TESSERACT}`
      : !languages.includes('chi_sim') && `Tesseract reads only English. ${INSTALL_CHINESE}`;
  return check('ocr', 'Tesseract reads English and Chinese.', fault, 'warning');
}

/** Doctor is also run before a first start, so a service that is not there is no failure. */
async function checkService(): Promise<Check[]> {
  try {
    const client = new ServiceClient();
    const { subject } = await client.get('/v1/caller');
    await client.get('/health/ready');
    const service = check('service', `It is ready, and knows this key as ${subject}.`, false);
    return [service, ...(await checkModels(client))];
  } catch (error) {
    return [{ name: 'service', status: 'warning', detail: (error as Error).message }];
  }
}

/** Footnote answers without its models, so their absence is a warning. */
async function checkModels(client: ServiceClient): Promise<Check[]> {
  try {
    const { status, summary } = await client.get('/v1/model-readiness');
    const isMissing = status === 'preparing' || status === 'unavailable';
    return [check('meaning', summary, isMissing && summary, 'warning')];
  } catch (error) {
    if (error instanceof Problem && error.status === 403) return [];
    throw error;
  }
}
