import type { Command } from 'commander';
import type { Question } from '../../client/index.js';
import type { Labels } from '../../common/labels.js';
import { label, list } from '../options.js';

export interface SearchScopeOptions {
  scope?: string[];
  path?: string;
  label?: Labels;
}

/** For the commands that search documents. */
export function withSearchScopeOptions(command: Command): Command {
  return command
    .option('--scope <scope>', 'where to look; repeatable (default: all that you may read)', list)
    .option('--path <glob>', 'only documents whose path matches, such as "guide/**"')
    .option('--label <name=value>', 'only documents with this label; repeatable', label);
}

export function searchScopeOf({
  scope,
  path,
  label: labels,
}: SearchScopeOptions): Pick<Question, 'corpusScope' | 'filter'> {
  return {
    corpusScope: scope,
    ...((path !== undefined || labels) && { filter: { path, labels } }),
  };
}
