import pLimit from 'p-limit';
import type { DamagedObject } from '../vault-errors.js';
import { catalogueOf } from './catalogue.js';
import type { Provenance } from './manifest.js';
import { NOTICE_KINDS } from './notices.js';
import type { ProjectVault } from './project-vault.js';
import { damageOf } from './sealed-store.js';

const ARTIFACTS_AT_ONCE = 16;

export interface Damage {
  projectId: string;
  path: string;
  damage: DamagedObject['damage'];
  /** The tasks whose reports it spoils, as far as the vault can still tell. */
  taskIds: string[];
}

/** Reads each blob once, however many reports share it. */
export class MemberCheck {
  private readonly checked = new Map<string, Promise<DamagedObject | undefined>>();

  constructor(private readonly project: ProjectVault) {}

  async damageIn({ members: [report, ...sources] }: Provenance): Promise<DamagedObject[]> {
    const found = [await damageOf(this.project.readBlob(report.sha256))];
    for (const { sha256 } of sources) found.push(await this.damageInSource(sha256));
    return found.filter((damage) => damage !== undefined);
  }

  damageInSource(hash: string): Promise<DamagedObject | undefined> {
    const check = this.checked.get(hash) ?? damageOf(this.project.readBlob(hash));
    this.checked.set(hash, check);
    return check;
  }
}

/** Decrypts and hashes everything that a project's folder should hold. It changes nothing. */
export async function scrubProject(
  project: ProjectVault,
): Promise<{ artifacts: number; damage: Damage[] }> {
  const found = new Map<string, Damage>();
  const note = ({ path, damage }: DamagedObject, ...taskIds: string[]) => {
    const entry = found.get(path) ?? { projectId: project.projectId, path, damage, taskIds: [] };
    entry.taskIds.push(...taskIds);
    found.set(path, entry);
  };

  for (const kind of NOTICE_KINDS) {
    for (const name of await project.list(kind)) {
      const damage = await damageOf(project.readNotice(kind, name));
      if (damage) note(damage);
    }
  }
  // Without every tombstone, a blob that was rightly deleted would look lost.
  if (found.size > 0) return { artifacts: 0, damage: [...found.values()] };

  const written = await project.list('manifests');
  const committed = new Set(await project.list('commits'));
  const known = new Set<string>();
  const kept: Provenance[] = [];
  for await (const { manifest, standing } of catalogueOf(project, (damage) => note(damage))) {
    known.add(manifest.artifactId);
    if (standing !== 'deleted') kept.push(manifest);
  }

  const members = new MemberCheck(project);
  const limit = pLimit(ARTIFACTS_AT_ONCE);
  await Promise.all(
    kept.map(async (artifact) => {
      const damages = await limit(() => members.damageIn(artifact));
      for (const damage of damages) note(damage, artifact.resource.id);
    }),
  );

  // Manifests without a marker are harmless once a later batch has committed the same artifacts.
  for (const batch of written.filter((name) => !committed.has(name))) {
    const damage = await damageOf(project.readBatch(batch));
    const stranded = (await project.readUncommitted(batch)).filter(
      ({ artifactId }) => !known.has(artifactId),
    );
    if (damage && stranded.length > 0) note(damage, ...stranded.map(({ resource }) => resource.id));
  }
  return { artifacts: kept.length, damage: [...found.values()] };
}
