export type { Filters, Input, Item, ListRoute, Reply, Route, Schema } from './routes.js';
export { ServiceClient } from './service-client.js';
