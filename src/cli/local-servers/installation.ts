import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { OperatorError } from '../../common/operator-error.js';
import { CONDA_PREFIX, findPostgres, findProgram, findRedis, type ServerName } from './programs.js';

const SERVERS = {
  postgres: { title: 'Postgres 15+', find: findPostgres, variable: 'DATABASE_URL' },
  redis: { title: 'Redis 7+', find: findRedis, variable: 'REDIS_URL' },
};

const PACKAGES = {
  // The package redis-server adds only a system-wide service to the program in redis-tools.
  apt: { postgres: 'postgresql', redis: 'redis-tools' },
  brew: { postgres: 'postgresql@17', redis: 'redis' },
  conda: { postgres: 'postgresql', redis: 'redis-server' },
};

/** While this file is there, Debian's package makes no system-wide database, and so starts none. */
const NO_CLUSTER = '/etc/postgresql-common/createcluster.d/footnote.conf';

/** Installs the programs that are missing, and no service: unasked as root, else after a prompt. */
export async function installMissingServers(required: ServerName[]): Promise<void> {
  const stillMissing = () => required.filter((name) => !SERVERS[name].find());
  let missing = stillMissing();
  // An older distribution's packages may be too old, so each package manager gets its turn.
  for (const commandFor of installers()) {
    if (missing.length === 0) return;
    const command = commandFor(missing);
    if (!isRoot() && !(await confirm(`${missingMessage(missing)} Run this?\n  ${command}\n[y/N] `)))
      break;
    process.stderr.write(`Installing ${titles(missing)}: ${command}\n`);
    spawnSync(command, { shell: true, stdio: ['inherit', process.stderr, process.stderr] });
    missing = stillMissing();
  }
  if (missing.length > 0) throw notInstalled(missing);
}

export function notInstalled(missing: ServerName[]): OperatorError {
  const [commandFor = conda('micromamba')] = installers();
  const variables = missing.map((name) => SERVERS[name].variable).join(' and ');
  return new OperatorError(
    `${missingMessage(missing)} Set ${variables}, or run:\n  ${commandFor(missing)}`,
  );
}

type Installer = (missing: ServerName[]) => string;

function installers(): Installer[] {
  const condaClient = ['micromamba', 'mamba', 'conda'].find((name) => findProgram(name));
  return [
    ...(findProgram('apt-get') ? [apt] : []),
    ...(findProgram('brew') && !isRoot() ? [brew] : []),
    ...(condaClient ? [conda(condaClient)] : []),
  ];
}

function apt(missing: ServerName[]): string {
  const sudo = isRoot() ? '' : 'sudo ';
  const aptGet = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const install = `${aptGet} update; ${aptGet} install -y --no-install-recommends ${packages('apt', missing)}`;
  if (!missing.includes('postgres')) return install;
  const forbid = `echo create_main_cluster = false | ${sudo}install -D -m 644 /dev/stdin ${NO_CLUSTER}`;
  return `${forbid} && { ${install}; ${sudo}rm ${NO_CLUSTER}; }`;
}

function brew(missing: ServerName[]): string {
  return `brew install ${packages('brew', missing)}`;
}

function conda(client: string): Installer {
  return (missing) => {
    const verb = existsSync(CONDA_PREFIX) ? 'install' : 'create';
    return `${client} ${verb} -y -p "${CONDA_PREFIX}" -c conda-forge ${packages('conda', missing)}`;
  };
}

function packages(source: keyof typeof PACKAGES, missing: ServerName[]): string {
  return missing.map((name) => PACKAGES[source][name]).join(' ');
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await prompt.question(question);
  prompt.close();
  return /^y/i.test(reply.trim());
}

const isRoot = () => process.getuid?.() === 0;
const titles = (names: ServerName[]) => names.map((name) => SERVERS[name].title).join(' and ');
const missingMessage = (names: ServerName[]) =>
  `Footnote needs ${titles(names)}, which it cannot find.`;
