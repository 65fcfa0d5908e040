import type { Command } from 'commander';
import { withFormats } from '../options.js';
import type { JsonOption } from '../output/index.js';

export interface ReportOptions extends JsonOption {
  format: 'text' | 'json' | 'junit';
  junit?: string;
  suggestThreshold?: boolean;
}

export function withReportOptions(command: Command): Command {
  return withFormats(command, ['text', 'json', 'junit']).option(
    '--suggest-threshold',
    'also print the minConfidence that suits the questions',
  );
}
