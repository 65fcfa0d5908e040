export { ApiField } from './api-field.js';
export { PageOf, PageQuery, readPage, type Page } from './paging.js';
