import type { Deployment } from '../support/index.js';
import type { Faults } from './faults.js';

/** An optional part of a chaos run, with its own settings, faults and checks. */
export interface Subsystem {
  env: Record<string, string>;
  /** A module that every worker imports first. */
  preload?: URL;
  faults: Faults;
  /** Called when the service is up, before the first question. */
  prepare?(site: Deployment): Promise<unknown>;
  /** Its own load, which runs beside the questions until `signal` aborts. */
  drive?(site: Deployment, signal: AbortSignal): Promise<void>;
  /** Resolves to the violations. It is repeated for a while, since background work may be unfinished. */
  check(site: Deployment): Promise<string[]>;
  figures(site: Deployment): Promise<Record<string, number>>;
  stop?(): Promise<unknown>;
}
