import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import type { Labels } from '../../common/labels.js';
import type { Schema } from '../client/index.js';
import { baseUrl, glob, groups } from '../ingest/ingest-options.js';
import { label, repeated } from '../options.js';
import { printNote } from '../output/index.js';

type Options = Schema<'SourceOptionsInput'>;
type Credentials = Schema<'SourceCredentialsInput'>;

export interface SourceFlags extends Omit<Options, 'baseUrl'> {
  baseUrl?: string | false;
  resetGlobs?: boolean;
  acl?: string[] | false;
  label?: Labels | false;
  schedule?: string;
  username?: string;
  token?: string;
  sshKey?: string;
  header?: string[];
  cookie?: string;
  credentials?: boolean;
}

/** What `source add` and `source edit` both take. */
export function withSourceFlags(command: Command): Command {
  return command
    .option('--include <glob>', 'take only files that match; repeatable', glob)
    .option('--exclude <glob>', 'leave out files that match; repeatable', glob)
    .option('--acl <groups>', 'only these groups, with commas, may read the documents', groups)
    .option('--no-acl', 'open the documents to the whole project')
    .option('--label <name=value>', 'label every document, as in version=2.0; repeatable', label)
    .option('--no-label', 'drop the labels')
    .option('--schedule <when>', 'hourly, daily (the default), weekly, manual, 30m, 6h or 2d')
    .option('--base-url <url>', 'git and S3: link citations to your site', baseUrl)
    .option('--no-base-url', 'drop that')
    .option('--branch <name>', "git: a branch or tag; by default the remote's own")
    .option('--folder <path>', 'git: read only this folder')
    .option('--token <token>', 'git or a website; "-" reads it from standard input')
    .option('--username <name>', 'makes the token a password')
    .option('--ssh-key <file>', 'git over SSH: the private half of a deploy key')
    .option('--host-key <key>', "git over SSH: the server's public key")
    .option('--header <line>', 'a website: such as "X-Api-Key: …"; repeatable', repeated)
    .option('--cookie <cookie>', 'a website: such as "session=…"')
    .option('--endpoint <url>', "S3: a server other than Amazon's; by default AWS_ENDPOINT_URL")
    .option('--region <name>', 'S3: by default AWS_REGION')
    .option('--no-credentials', 'read it anonymously');
}

/** The fields of a request. What no flag names is left out, so that an edit keeps it. */
export function settingsOf(
  flags: SourceFlags,
  before: Options = {},
  fromShell: ShellSettings = {},
) {
  const { branch, folder, hostKey, endpoint, region, acl, label: labels, schedule } = flags;
  const globs = flags.resetGlobs ? [] : undefined;
  const options = definedFields<Options>({
    ...{ include: flags.include ?? globs, exclude: flags.exclude ?? globs },
    ...{ branch, folder, hostKey, endpoint, region },
    baseUrl: flags.baseUrl === false ? '' : flags.baseUrl,
  });
  const headers = [...(flags.header ?? []), ...(flags.cookie ? [`Cookie: ${flags.cookie}`] : [])];
  const credentials = definedFields<Credentials>({
    username: flags.username,
    token: flags.token === '-' ? readFileSync(0, 'utf8') : flags.token,
    sshKey: flags.sshKey && readFileSync(flags.sshKey, 'utf8'),
    headers: headers.length > 0 ? headers : undefined,
  });
  return {
    options: (options ?? fromShell.options) && { ...fromShell.options, ...before, ...options },
    credentials: flags.credentials === false ? {} : (credentials ?? fromShell.credentials),
    acl: acl === false ? [] : acl,
    labels: labels === false ? {} : labels,
    schedule,
  };
}

interface ShellSettings {
  options?: Options;
  credentials?: Credentials;
}

/** A bucket is read with the caller's keys, as the AWS command line finds them, and never with the service's. */
export function bucketSettings(flags: SourceFlags, { env } = process): ShellSettings {
  const options = definedFields<Options>({
    endpoint: env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined,
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || undefined,
  });
  if (flags.credentials === false || !env.AWS_ACCESS_KEY_ID) return { options };
  printNote("The source keeps this shell's AWS_ACCESS_KEY_ID and its secret, encrypted.");
  const credentials = {
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    sessionToken: env.AWS_SESSION_TOKEN,
  };
  return { options, credentials };
}

/** Drops the fields that are undefined. Returns undefined if none is left. */
function definedFields<Fields extends object>(fields: Fields): Fields | undefined {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? (Object.fromEntries(given) as Fields) : undefined;
}
