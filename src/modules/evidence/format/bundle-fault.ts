/** The first thing that is wrong with a bundle. The message names the file or the citation. */
export class BundleFault extends Error {}

export function assertThat(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new BundleFault(fault);
}
