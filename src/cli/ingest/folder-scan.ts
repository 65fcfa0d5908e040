import {
  type Dirent,
  existsSync,
  readFileSync,
  readdirSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { sha256 } from '../../common/hashing.js';
import { OperatorError } from '../../common/operator-error.js';
import { type Globs, PathFilter } from '../../common/path-filter.js';
import { documentIdFault } from '../../modules/corpus/names.js';
import { isOpenApi } from '../../modules/parsing/data/is-openapi.js';
import { formatOf } from '../../modules/parsing/formats.js';
import { MEBIBYTE, PARSING_LIMITS } from '../../modules/parsing/limits.js';
import {
  type AssemblyOptions,
  assemblePages,
  isAssembled,
} from '../../modules/parsing/sites/assemble-pages.js';
import { type PageAddress, VITEPRESS_FILES } from '../../modules/parsing/sites/site.js';
import {
  type FileNote,
  describeBytes,
  fileNote,
} from '../../modules/sources/ingestions/ingestion.js';
import { diskTree } from './disk-tree.js';
import { Illustrations, isPicture } from '../../modules/parsing/ocr/illustrations.js';
import { isIcon, pageSizesOf } from '../../modules/parsing/ocr/picture-file.js';
import { IgnoreRules } from './ignore-rules.js';

export interface SourceFile {
  documentId: string;
  path: string;
  bytes: number;
  sha256: string;
  /** Whether it is valid UTF-8 and not only ASCII. Text in another encoding almost never is. */
  isUtf8: boolean;
  /** The page with its includes, sent instead of the file. `bytes` and `sha256` then describe it. */
  content?: Uint8Array;
  /** Where its site generator publishes it. */
  address?: PageAddress;
}

export type { FileNote };

/** Lists a folder's files. A failed file keeps its stored document, and a skipped file does not. */
export class FolderScan {
  readonly root: string;
  readonly files = new Map<string, SourceFile>();
  failed: FileNote[] = [];
  readonly skipped: FileNote[] = [];
  /** Problems with the configuration of the documentation sites in the folder. */
  warnings: string[] = [];
  private readonly filter: PathFilter;
  /** The paths of the files that a page may include, by id. `--include` does not narrow them. */
  private readonly plainFiles = new Map<string, string>();
  /** The bytes of the pages, which assembly would otherwise read a second time. */
  private readonly pageContents = new Map<string, Buffer>();
  private readonly illustrations = new Illustrations();

  constructor(folder: string, options: Globs & { takesIllustration?: (id: string) => boolean }) {
    this.root = rootOf(folder);
    this.filter = new PathFilter(options);
    this.walk(this.root, '', IgnoreRules.above(this.root));
    const isShown = (id: string) => this.illustrations.has(id) && !options.takesIllustration?.(id);
    this.skip(isShown, 'ILLUSTRATION', 'is a picture that a page shows.');
  }

  /** Skips the files whose format still needs an opt-in. */
  withhold(isWithheld: (documentId: string) => boolean): void {
    this.skip(isWithheld, 'NEW_FORMAT', 'is in a format that is new to the scope.');
  }

  private skip(isSkipped: (documentId: string) => boolean, code: string, reason: string): void {
    const ids = [...this.files.keys(), ...this.failed.map(({ documentId }) => documentId)];
    for (const id of ids.filter(isSkipped)) {
      this.files.delete(id);
      this.skipped.push(fileNote(id, code, reason));
    }
    this.failed = this.failed.filter(({ documentId }) => !isSkipped(documentId));
  }

  /** Reads the pages as their site generator would. It is safe to call again. */
  async assemble(options: AssemblyOptions & { hasBaseUrl?: boolean }): Promise<void> {
    const tree = diskTree(this.root, this.plainFiles, this.pageContents);
    const { pages, partials, warnings, unlinked } = await assemblePages(
      tree,
      [...this.files.keys()],
      options,
    );
    this.warnings = options.hasBaseUrl ? warnings : [...warnings, ...unlinked];
    for (const [id, file] of this.files) {
      const { bytes: content, address } = pages.get(id) ?? {};
      if (partials.has(id)) {
        this.files.delete(id);
        this.skipped.push(
          fileNote(id, 'INCLUDED', 'is read as part of the pages that include it.'),
        );
      } else if (content) {
        const isAsRead = !file.content && content === this.pageContents.get(id);
        this.files.set(id, {
          ...file,
          content,
          bytes: content.length,
          sha256: isAsRead ? file.sha256 : sha256(content),
          address,
        });
      }
    }
  }

  private walk(folder: string, prefix: string, parentRules: IgnoreRules): void {
    const rules = parentRules.entering(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const id = prefix + entry.name.normalize();
      if (entry.name === '.vitepress' && entry.isDirectory()) this.listConfiguration(path, id);
      if (!this.filter.enters(id) || rules.ignores(path, entry.isDirectory())) continue;
      if (entry.isFile()) this.plainFiles.set(id, path);
      try {
        if (entry.isDirectory()) this.walk(path, `${id}/`, rules);
        else if (this.filter.takes(id)) this.classifyFile(entry, path, id);
      } catch (error) {
        const { code, syscall } = error as NodeJS.ErrnoException;
        if (!syscall) throw error;
        // Node lists a name in another encoding with U+FFFD, and then finds no such file.
        const cause = id.includes('\ufffd') ? 'its name is not UTF-8, so rename it' : code;
        this.failed.push(fileNote(id, 'FILE_UNREADABLE', `cannot be read (${String(cause)}).`));
      }
    }
  }

  /** VitePress keeps its configuration in a dot folder, which the walk does not enter. */
  private listConfiguration(folder: string, id: string): void {
    for (const name of VITEPRESS_FILES) {
      if (existsSync(join(folder, name))) this.plainFiles.set(`${id}/${name}`, join(folder, name));
    }
  }

  private classifyFile(entry: Dirent, path: string, id: string): void {
    const target = entry.isSymbolicLink() ? this.targetInside(path) : path;
    const stats = target === undefined ? undefined : statSync(target);
    const idFault = documentIdFault(id);
    if (target === undefined || !stats?.isFile()) {
      this.skipped.push(fileNote(id, 'NOT_FOLLOWED', 'does not lead to a file inside the folder.'));
    } else if (!isDocument(id, target, stats.size)) {
      this.skipped.push(fileNote(id, 'UNSUPPORTED_FORMAT', 'is in no format that Footnote reads.'));
    } else if (isPicture(id) && !mayHoldText(target, stats.size)) {
      this.skipped.push(
        fileNote(id, 'UNSUPPORTED_FORMAT', 'is an icon, or no picture that OCR reads.'),
      );
    } else if (idFault !== null || this.files.has(id)) {
      const fault = idFault ?? 'differs from another only in its Unicode form';
      this.failed.push(
        fileNote(id, 'INVALID_DOCUMENT_ID', `needs another name: its path ${fault}.`),
      );
    } else if (stats.size > PARSING_LIMITS.fileBytes) {
      const reason = `is larger than ${PARSING_LIMITS.fileBytes / MEBIBYTE} MiB. Split it.`;
      this.failed.push(fileNote(id, 'DOCUMENT_TOO_LARGE', reason));
    } else {
      const content = readFileSync(target);
      if (entry.isFile() && isAssembled(id)) this.pageContents.set(id, content);
      if (Illustrations.mayShowPictures(id)) this.illustrations.addPage(content.toString());
      this.files.set(id, {
        documentId: id,
        path: target,
        bytes: stats.size,
        ...describeBytes(content),
      });
    }
  }

  private targetInside(link: string): string | undefined {
    try {
      const target = realpathSync(link);
      return target.startsWith(join(this.root, sep)) ? target : undefined;
    } catch {
      return undefined; // The link is broken, or is part of a loop.
    }
  }
}

/** The real path of a folder. */
export function rootOf(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    const advice = stats ? 'A scope mirrors a whole folder, so name that' : 'Check the path';
    throw new OperatorError(`${folder} is not a folder. ${advice}. Nothing was changed.`);
  }
  return realpathSync(folder);
}

/** Most YAML and JSON is settings or data, so such a file counts only if it is OpenAPI. */
function isDocument(id: string, path: string, bytes: number): boolean {
  if (formatOf(id) !== 'openapi') return formatOf(id) !== undefined;
  return bytes <= PARSING_LIMITS.fileBytes && isOpenApi(readFileSync(path, 'utf8'));
}

function mayHoldText(path: string, bytes: number): boolean {
  const sizes = bytes <= PARSING_LIMITS.fileBytes ? pageSizesOf(readFileSync(path)) : undefined;
  return !!sizes && !sizes.every(isIcon);
}
