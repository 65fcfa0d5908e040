import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Provider } from '@nestjs/common';
import envPaths from 'env-paths';
import { OperatorError } from '../operator-error.js';

export const ADMIN_KEY_FILE = 'admin-key';

/** Holds generated keys and the private servers' data. Several processes may share it. */
export class DataDirectory {
  readonly path: string;

  constructor(path = process.env.FOOTNOTE_DATA_DIR?.trim()) {
    this.path = path ? resolve(path) : envPaths('footnote', { suffix: '' }).data;
  }

  /** Makes the directory, or a folder in it, closed to other users. Returns its path. */
  ensure(...folders: string[]): string {
    const path = join(this.path, ...folders);
    this.explainFaults(() => mkdirSync(path, { recursive: true, mode: 0o700 }));
    return path;
  }

  /**
   * Returns the stored secret, or generates it. Processes that race to generate it all get the same
   * one.
   */
  secret(name: string, generate: () => string): string {
    const stored = this.existingSecret(name);
    if (stored !== undefined) return stored;
    const file = join(this.ensure(), name);
    const value = generate();
    this.explainFaults(() => createOnce(file, `${value}\n`));
    return this.secret(name, generate);
  }

  existingSecret(name: string): string | undefined {
    const file = join(this.path, name);
    if (!existsSync(file)) return undefined;
    const secret = new TextDecoder().decode(this.explainFaults(() => readFileSync(file))).trim();
    if (!secret) throw new OperatorError(`${file} is empty. Restore it from a backup.`);
    return secret;
  }

  removeSecret(name: string): void {
    this.explainFaults(() => rmSync(join(this.path, name), { force: true }));
  }

  private explainFaults<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new OperatorError(
        `The data directory cannot be used (${(error as Error).message}). ` +
          'Set FOOTNOTE_DATA_DIR to a folder that this user may write to.',
      );
    }
  }
}

export function provideDataDirectory(): Provider {
  return { provide: DataDirectory, useFactory: () => new DataDirectory() };
}

/**
 * Writes a file unless it exists. A hard link is atomic, and unlike a rename it never replaces a
 * file.
 */
function createOnce(file: string, content: string): void {
  const temporary = `${file}.${randomUUID()}`;
  writeFileSync(temporary, content, { mode: 0o600, flush: true });
  try {
    linkSync(temporary, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(temporary);
  }
}
