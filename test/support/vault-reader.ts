import { createDecipheriv, createHash, createHmac, hkdfSync } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import canonicalize from 'canonicalize';

// A second reader, which follows docs/vault-format.md and shares no code with the product.

const sha256 = (content: Buffer | string) => createHash('sha256').update(content).digest('hex');

function keyFrom(secret: Buffer | string, vaultId: string) {
  const derive = (purpose: string) =>
    Buffer.from(hkdfSync('sha256', secret, vaultId, `footnote-vault-v1 ${purpose}`, 32));
  return {
    name: (label: string) =>
      createHmac('sha256', derive('naming')).update(label).digest('hex').slice(0, 32),
    open(path: string, sealed: Buffer): Buffer {
      if (sealed.toString('latin1', 0, 4) !== 'FNV1') throw new Error(`${path} is not sealed.`);
      const cipher = createDecipheriv('aes-256-gcm', derive('encryption'), sealed.subarray(4, 16));
      cipher.setAAD(Buffer.from(path)).setAuthTag(sealed.subarray(-16));
      return Buffer.concat([cipher.update(sealed.subarray(16, -16)), cipher.final()]);
    },
  };
}

/** Every committed artifact, with those of its members that are still stored, withdrawn or not. */
export function readVault(root: string, masterKey: string) {
  const read = (path: string) => readFileSync(join(root, path));
  const list = (path: string) =>
    existsSync(join(root, path)) ? readdirSync(join(root, path)) : [];
  const { vaultId } = JSON.parse(read('vault.json').toString());
  const master = keyFrom(masterKey, vaultId);
  const wrapped = `keys/${master.name('key-id')}`;
  const rootKey = keyFrom(master.open(wrapped, read(wrapped)), vaultId);

  return list('projects').flatMap((name) => {
    const folder = `projects/${name}`;
    const { secret } = JSON.parse(rootKey.open(`${folder}/key`, read(`${folder}/key`)).toString());
    const key = keyFrom(Buffer.from(secret, 'base64'), vaultId);
    const open = (path: string) => key.open(`${folder}/${path}`, read(`${folder}/${path}`));
    const json = (path: string) => JSON.parse(open(path).toString());

    const sealed = new Map(
      list(`${folder}/blobs`).map((it) => [it, read(`${folder}/blobs/${it}`)]),
    );
    for (const pack of list(`${folder}/packs`)) {
      for (let rest = read(`${folder}/packs/${pack}`); rest.length > 0;) {
        const end = 20 + rest.readUInt32BE(16);
        sealed.set(rest.toString('hex', 0, 16), rest.subarray(20, end));
        rest = rest.subarray(end);
      }
    }
    const contentOf = (hash: string) => {
      const blob = sealed.get(key.name(hash));
      const content = blob && key.open(`${folder}/blobs/${key.name(hash)}`, blob);
      if (content && sha256(content) !== hash) throw new Error(`The blob of ${hash} differs.`);
      return content?.toString();
    };
    const tombstones = list(`${folder}/tombstones`).map((it) => json(`tombstones/${it}`));

    return list(`${folder}/commits`).flatMap((batch) => {
      if (sha256(open(`manifests/${batch}`)) !== json(`commits/${batch}`).manifestsSha256) {
        throw new Error(`The marker of ${batch} names other manifests.`);
      }
      return json(`manifests/${batch}`).map((manifest) => {
        const { manifestSha256, ...fields } = manifest;
        if (sha256(String(canonicalize(fields))) !== manifestSha256) {
          throw new Error(`The manifest of ${manifest.artifactId} differs from its hash.`);
        }
        const [report, ...sources] = manifest.members.map((member) => contentOf(member.sha256));
        const withdrawn = tombstones.some(
          ({ taskId, scope, documentId, erasures }) =>
            taskId === manifest.resource.id ||
            manifest.members.some(
              (it) =>
                it.scope === scope && it.documentId === documentId && it.generation < erasures,
            ),
        );
        return { taskId: manifest.resource.id, manifest, report, sources, withdrawn };
      });
    });
  });
}
