export { ServiceClient, segment, type RequestOptions } from './service-client.js';
