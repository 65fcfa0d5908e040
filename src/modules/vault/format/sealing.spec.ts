import { decodePack, encodePack } from './pack.js';
import { SealingKey } from '../../../common/sealing.js';

const key = new SealingKey('a secret', 'vault-1');
const content = Buffer.from('A worker lease lasts 15 seconds.');
const sealed = key.seal('a/b', content);

describe('a sealed object', () => {
  it('opens only at its path, under its secret, in its vault', () => {
    expect(key.unseal('a/b', sealed)).toEqual(content);
    expect(key.unseal('a/c', sealed)).toBeUndefined();
    expect(new SealingKey('another', 'vault-1').unseal('a/b', sealed)).toBeUndefined();
    expect(new SealingKey('a secret', 'vault-2').unseal('a/b', sealed)).toBeUndefined();
  });

  it('does not open with any byte changed, or cut short anywhere', () => {
    const spoiled = [...sealed.keys()].flatMap((at) => [
      Buffer.from(sealed.map((byte, index) => (index === at ? byte ^ 1 : byte))),
      sealed.subarray(0, at),
    ]);
    expect(spoiled.filter((bytes) => key.unseal('a/b', bytes))).toEqual([]);
  });

  it('differs each time that it is sealed', () => {
    expect(key.seal('a/b', content)).not.toEqual(sealed);
  });
});

describe('a pack', () => {
  const [first, second] = [key.nameOf('first'), key.nameOf('second')];
  const pack = new Map([
    [first, sealed],
    [second, key.seal('a/c', content)],
  ]);
  const bytes = encodePack(pack);

  it('gives back its records', () => {
    expect(decodePack(bytes)).toEqual(pack);
  });

  it('keeps the records before a cut', () => {
    for (let end = bytes.length / 2; end < bytes.length; end++) {
      const cut = decodePack(bytes.subarray(0, end));
      expect(cut.get(first)).toEqual(sealed);
      expect(key.unseal('a/c', cut.get(second) ?? Buffer.alloc(0))).toBeUndefined();
    }
  });
});
