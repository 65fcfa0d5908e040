import { Option, type Command } from 'commander';
import { ROLE_NAMES, type RoleName } from '../../common/process-role.js';
import { runService } from '../run-service.js';

export function register(program: Command): void {
  program
    .command('serve')
    .description('Run the service, with private Postgres and Redis unless their URLs are set')
    .addOption(
      new Option('--role <role>', 'what this process does').choices(ROLE_NAMES).default('all'),
    )
    .action(({ role }: { role: RoleName }) => runService(role));
}
