export { default as sql, empty, join, raw, type Sql } from 'sql-template-tag';
export { Database, Transaction } from './database.js';
export { packBytes } from './pack-bytes.js';
export { Queryable } from './queryable.js';
export { columnsOf, insertInto, rowsLike } from './row-sets.js';
export { batched } from './batched.js';
