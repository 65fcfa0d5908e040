import type { Precision } from '../inference/device.js';
import { prepareModel } from '../inference/prepare-model.js';
import { writePrepared } from './prepared-file.js';

export interface Preparation {
  folder: string;
  target: string;
  precision: Precision;
}

export default function prepare({ folder, target, precision }: Preparation): void {
  writePrepared(target, prepareModel(folder, precision));
}
