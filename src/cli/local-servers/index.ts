// Installs and runs the private Postgres and Redis that commands use when no URL is configured. A
// supervisor process shares them between all users of one data directory.
export { installMissingServers } from './installation.js';
export { LocalServers, unconfiguredServers, withServers } from './local-servers.js';
export { freePort } from './ports.js';
export { PostgresServer } from './postgres-server.js';
export {
  CONDA_PREFIX,
  findPostgres,
  findPostgresClients,
  findProgram,
  type ServerName,
} from './programs.js';
export { RedisServer } from './redis-server.js';
