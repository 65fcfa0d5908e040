// The MCP conformance suite imports `fs.globSync`, which Node 20 lacks. Its server scenarios never call it.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const FS = "export * from 'node:fs'; export const globSync = undefined;";

export function resolve(specifier, context, next) {
  return specifier === 'fs' && context.parentURL.includes('/conformance/dist/')
    ? { url: `data:text/javascript,${FS}`, shortCircuit: true }
    : next(specifier, context);
}

if (isMainThread) register(import.meta.url);
