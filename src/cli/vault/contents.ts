import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { OperatorError } from '../../common/operator-error.js';
import { type InventoryEntry, inventoryOf } from '../../modules/vault/format/inventory.js';
import { sourcesOf } from '../../modules/vault/format/manifest.js';
import { MemberReader } from '../../modules/vault/format/member-reader.js';
import { DAMAGED_TOMBSTONE_ADVICE } from '../../modules/vault/format/notices.js';
import type { ProjectVault } from '../../modules/vault/format/project-vault.js';
import { type Damage, scrubProject } from '../../modules/vault/format/scrub.js';
import type { Vault } from '../../modules/vault/format/vault.js';
import type { DamagedObject } from '../../modules/vault/vault-errors.js';
import { VaultSite } from '../../modules/vault/vault-site.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { type JsonOption, printError, printResult, table } from '../output/index.js';
import type { ProjectOption } from './options.js';

export async function inventory(options: ProjectOption & { withdrawn?: boolean }): Promise<void> {
  const entries: ReturnType<typeof entryOf>[] = [];
  for (const project of await projectsOf(await openVault(), options)) {
    for await (const holding of inventoryOf(project, reportDamage)) {
      if (options.withdrawn || holding.standing === 'readable') entries.push(entryOf(holding));
    }
  }
  entries.sort((a, b) => (a.taskId < b.taskId ? -1 : 1));
  printResult(options, entries, () =>
    table(entries, {
      TASK: (entry) => entry.taskId,
      PROJECT: (entry) => entry.projectId,
      ENDED: (entry) => entry.endedAt,
      STATUS: (entry) => entry.status,
      STANDING: (entry) => entry.standing,
      SHA256: (entry) => entry.sha256,
    }),
  );
}

export async function scrub(options: ProjectOption): Promise<void> {
  const found = { verified: 0, damage: [] as Damage[] };
  const vault = await openVault();
  for (const { path, damage } of options.project ? [] : await vault.revocations.damaged()) {
    found.damage.push({ projectId: null, path, damage, taskIds: [] });
  }
  for (const project of await projectsOf(vault, options)) {
    const { verified, damage } = await scrubProject(project);
    found.verified += verified;
    found.damage.push(...damage);
  }
  printResult(options, found, ({ verified, damage }) => {
    if (damage.length === 0) return `Reports verified: ${verified}. Nothing is damaged.`;
    const objects = table(damage, {
      OBJECT: (row) => row.path,
      DAMAGE: (row) => row.damage,
      REPORTS: (row) => row.taskIds.length,
    });
    const tombstone = damage.find(({ path }) => path.includes('/tombstones/'));
    const advice = tombstone
      ? `${tombstone.path} is ${tombstone.damage}. ${DAMAGED_TOMBSTONE_ADVICE}`
      : '`footnote vault repair` replaces what the database still has.';
    return `${objects}\nReports verified: ${verified}. ${advice}`;
  });
  if (found.damage.length > 0) process.exitCode = BAD_VERDICT;
}

export async function undelete(options: JsonOption): Promise<void> {
  const paths = await (await VaultSite.locate()).undelete();
  printResult(options, { paths }, () => `Objects brought back: ${paths.length}.`);
}

export async function exportReports(folder: string, options: ProjectOption & { task?: string }) {
  let exported = 0;
  for (const project of await projectsOf(await openVault(), options)) {
    const members = new MemberReader(project);
    const written = new Set<string>();
    const write = async (name: string, content: Buffer | string) => {
      const file = join(folder, project.projectId, name);
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFile(file, content, { mode: 0o600 });
    };
    for await (const { batch, manifest, standing } of inventoryOf(project, reportDamage)) {
      const { artifactId, resource } = manifest;
      if (standing !== 'readable' || resource.id !== (options.task ?? resource.id)) continue;
      const report = await members.verify(batch, manifest);
      if (!Buffer.isBuffer(report)) {
        for (const damage of report) reportDamage(damage, resource.id);
        continue;
      }
      await write(`${artifactId}/report.json`, report);
      await write(`${artifactId}/manifest.json`, JSON.stringify(manifest, null, 2));
      for (const { name, sha256 } of sourcesOf(manifest)) {
        if (!written.has(name)) await write(name, await project.blobs.readSource(sha256));
        written.add(name);
      }
      exported++;
    }
  }
  printResult(options, { exported }, () => `Reports written to ${folder}: ${exported}.`);
}

async function openVault(): Promise<Vault> {
  return (await VaultSite.locate()).open();
}

async function projectsOf(vault: Vault, { project }: ProjectOption): Promise<ProjectVault[]> {
  if (project === undefined) return vault.projects();
  const found = await vault.findProject(project);
  if (found) return [found];
  const known = (await vault.projects()).map(({ projectId }) => projectId).sort();
  throw new OperatorError(
    `The vault at ${vault.store.location} has nothing of a project "${project}". It has: ${known.join(', ') || 'none'}.`,
  );
}

function entryOf({ manifest, batch, standing }: InventoryEntry) {
  const { resource, projectId, members, terminal, artifactType, manifestSha256 } = manifest;
  return {
    taskId: resource.id,
    sha256: members[0].sha256,
    bytes: members[0].bytes,
    projectId,
    format: artifactType,
    status: terminal.state,
    endedAt: terminal.at,
    standing,
    batch,
    manifestSha256,
  };
}

/** The rest of the vault is still worth reading. */
function reportDamage({ message }: DamagedObject, taskId?: string): void {
  printError(`${message} ${taskId ? `${taskId} is` : 'Its reports are'} left out.`);
  process.exitCode = BAD_VERDICT;
}
