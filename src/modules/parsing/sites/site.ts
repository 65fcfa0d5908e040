import type { Labels } from '../../../common/labels.js';
import type { AnchorRule } from '../markdown/heading-anchors.js';
import type { Repository } from './file-tree.js';

/** The names that a configuration may have in `.vitepress`. */
export const VITEPRESS_FILES = ['config', 'config/index'].flatMap((name) =>
  ['js', 'ts', 'mjs', 'mts'].map((type) => `${name}.${type}`),
);

/** Where a page is published. */
export interface PageAddress {
  /** The site's URL, or only its path if the configuration names no host. */
  site: string;
  /** The path below the site's URL, not yet percent-encoded. */
  route: string;
}

export interface SitePage {
  /** Left out for a draft or a fragment, which the generator does not publish. */
  address?: PageAddress;
  labels?: Partial<Labels>;
}

/** The front matter fields of a page that have a single value. */
export type Fields = ReadonlyMap<string, string>;

/** What a generator's configuration says. Paths are from the top of the repository. */
export interface Site {
  generator: 'mkdocs' | 'docusaurus' | 'hugo' | 'vitepress' | 'sphinx';
  /** The path of the file that it was read from. */
  configuration?: string;
  /** The folders that the paths of includes start from. */
  bases: string[];
  anchors: AnchorRule;
  /** Whether a part of a file is moved to the margin when it is included. */
  dedents?: boolean;
  /** Definitions in reStructuredText that hold for every page, by name. */
  substitutions?: ReadonlyMap<string, string>;
  /** Undefined for a file that is not among the site's sources. */
  pageAt(path: string, fields: Fields): SitePage | undefined;
}

export interface Generator {
  /** The names that its configuration may have, from the site's root folder. The first found counts. */
  configurations: string[];
  /** Resolves to no site if the file is some other program's. */
  read(repository: Repository, root: string, configuration: string): Promise<Site[]>;
}
