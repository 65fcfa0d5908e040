/** ONNX Runtime's names for its execution providers. */
export const DEVICES = ['cpu', 'cuda', 'coreml'] as const;

export type Device = (typeof DEVICES)[number];

export type Precision = 'quantised' | 'float';

/** Only the CPU has kernels for the quantised operators, so a GPU would be left almost idle. */
export function precisionFor(device: Device): Precision {
  return device === 'cpu' ? 'quantised' : 'float';
}
