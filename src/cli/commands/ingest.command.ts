import type { Command } from 'commander';
import type { Labels } from '../../common/labels.js';
import { ServiceClient } from '../client/index.js';
import type { SyncOptions } from '../ingest/folder-sync.js';
import { DEFAULT_WAIT_SECONDS } from '../ingest/gate-verdict.js';
import { exitCodeOf, ingestFolder } from '../ingest/ingest-folder.js';
import {
  baseUrl,
  encodingName,
  folderName,
  glob,
  groups,
  rename,
  scopeName,
} from '../ingest/ingest-options.js';
import { awaitEmbedding } from '../ingest/embedding-wait.js';
import { label, repeated, wholeNumber } from '../options.js';
import type { JsonOption } from '../output/index.js';

type IngestOptions = Omit<SyncOptions, 'acl' | 'baseUrl' | 'label'> &
  JsonOption & { acl?: string[] | false; baseUrl?: string | false; label?: Labels | false };

export function register(program: Command): void {
  program
    .command('ingest')
    .description('Mirror a folder in a scope, and publish it as one corpus version')
    .argument('<folder>', "a document's id is its path below this folder")
    .requiredOption('--scope <scope>', 'the scope, which is made if it is new', scopeName)
    .option('--include <glob>', 'take only files that match, now and later; repeatable', glob)
    .option('--exclude <glob>', 'leave out files that match, now and later; repeatable', glob)
    .option('--reset-globs', 'forget the --include and --exclude of earlier ingests')
    .option(
      '--acl <groups>',
      'only these groups, with commas, may read the documents, now and later',
      groups,
    )
    .option('--no-acl', 'open the documents to the whole project')
    .option(
      '--encoding <name>',
      'read text files that are not UTF-8 as this, such as gbk',
      encodingName,
    )
    .option(
      '--base-url <url>',
      'link citations to your site; may hold {path}, {stem} or {route}',
      baseUrl,
    )
    .option('--no-base-url', 'drop the links')
    .option('--label <name=value>', 'label every document, as in version=2.0; repeatable', label)
    .option('--no-label', 'drop the labels')
    .option(
      '--folder-name <name>',
      'know the folder by this, not by its git remote or path',
      folderName,
    )
    .option('--take-over', 'replace documents that came from elsewhere')
    .option('--renamed <old=new>', 'a rename that the texts do not show; repeatable', rename)
    .option('--deleted <path>', 'a restricted file that is gone, not renamed; repeatable', repeated)
    .option('--new-formats', 'also take formats that are new to the scope, such as spreadsheets')
    .option('--illustrations', 'also read the pictures that pages show, such as screenshots')
    .option('--dry-run', 'list what would change, and change nothing')
    .option('--allow-empty', 'let a folder with no documents retire all that came from it')
    .option(
      '--wait-seconds <seconds>',
      "how long to wait for a scope's gate, its index and its embedding",
      wholeNumber,
      DEFAULT_WAIT_SECONDS,
    )
    .option('--json', 'print JSON')
    .action(
      async (folder: string, { acl, baseUrl: base, label: labels, ...options }: IngestOptions) => {
        const sync = {
          ...options,
          acl: acl === false ? [] : acl,
          baseUrl: base === false ? '' : base,
          label: labels === false ? {} : labels,
        };
        const client = new ServiceClient();
        const deadline = Date.now() + 1000 * (options.waitSeconds ?? DEFAULT_WAIT_SECONDS);
        const result = await ingestFolder(client, folder, sync);
        process.exitCode = exitCodeOf(result);
        if (result.status === 'live') await awaitEmbedding(client, options.scope, deadline);
      },
    );
}
