import { DataDirectory } from '../../common/data-directory/index.js';
import { SERVERS_FOLDER } from './local-server.js';
import { Supervisor } from './supervisor.js';

// A signal meant for all of Footnote must not take the servers from a service that is draining.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);

const directory = new DataDirectory(process.argv[2]);
process.chdir(directory.ensure(SERVERS_FOLDER));
await new Supervisor(directory).run();
