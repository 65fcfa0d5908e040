export type { Filters, Input, Item, ListRoute, Schema } from './routes.js';
export { ServiceClient } from './service-client.js';
