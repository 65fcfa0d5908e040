export { freePort } from '../../src/cli/local-servers/index.js';
export { accepted, Api, DEFAULT_SCOPE, problemOf, type Reply } from './api.js';
export { Deployment } from './deployment.js';
export { eventually, until } from './eventually.js';
export { footnote, FOOTNOTE_BIN, program, ROOT, run, type Environment } from './programs.js';
export { installRelease } from './releases.js';
export { ServiceProcess } from './service-process.js';
export { Terminal } from './terminal.js';
export { privateServer, runningServers } from './private-servers.js';
