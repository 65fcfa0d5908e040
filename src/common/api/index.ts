export { ApiField, NULLABLE, OPTIONAL } from './api-field.js';
export { Flag, Nested } from './input-fields.js';
export { NUMERIC_KEY, PageOf, PageQuery, readPage, type Page } from './paging.js';
export { DateTimeScalar, IsTime } from './time.js';
export { Operation } from './operation.js';
