import DataLoader from 'dataloader';
import type { GraphqlContext } from '../http/request-of.js';

/** Makes a field's lookups within one request a single call of `load`, which answers in key order. */
export function batchedIn<Key, Value>(
  load: (keys: readonly Key[], context: GraphqlContext) => Promise<Value[]>,
): (context: GraphqlContext, key: Key) => Promise<Value> {
  const loaders = new WeakMap<GraphqlContext, DataLoader<Key, Value>>();
  return (context, key) => {
    const loader =
      loaders.get(context) ??
      new DataLoader<Key, Value>((keys) => load(keys, context), { cache: false });
    loaders.set(context, loader);
    return loader.load(key);
  };
}
