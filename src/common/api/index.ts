export { ApiField, NULLABLE, OPTIONAL } from './api-field.js';
export { NUMERIC_KEY, PageOf, PageQuery, readPage, type Page } from './paging.js';
export { DateTimeScalar, IsTime } from './time.js';
export { validated } from './validation.js';
export { Operation } from './operation.js';
