import DataLoader from 'dataloader';
import type { GraphqlContext } from '../http/request-of.js';

/**
 * Creates a DataLoader for each GraphQL request, so that a field's lookups become one call of
 * `load`. `load` must return its values in the order of the keys.
 */
export function requestLoader<Key, Value>(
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
