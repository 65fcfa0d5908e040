import {
  type EntityTarget,
  type FindOperator,
  type FindOptionsOrder,
  type FindOptionsWhere,
  LessThan,
} from 'typeorm';
import { type Page, type PageQuery, readPage } from '../api/paging.js';
import type { Queryable } from './queryable.js';

/** A field that is null or left out does not narrow the list. */
type Filter<Row> = { [Field in keyof Row]?: Row[Field] | FindOperator<unknown> | null };

/**
 * Reads a page of the rows that match any of `filters`. `key` names the id column, which sorts by
 * time.
 */
export function newestFirst<Key extends string, Row extends Record<Key, string>>(
  db: Queryable,
  entity: EntityTarget<Row>,
  key: Key,
  query: PageQuery,
  ...filters: [Filter<NoInfer<Row>>, ...Filter<NoInfer<Row>>[]]
): Promise<Page<Row>> {
  const order = { [key]: 'DESC' } as FindOptionsOrder<Row>;
  return readPage(
    query,
    (row) => row[key],
    (take, before) => {
      const where = filters.map((filter) => {
        const fields = Object.entries({ ...filter, [key]: before && LessThan(before) });
        return Object.fromEntries(
          fields.filter(([, value]) => value != null),
        ) as FindOptionsWhere<Row>;
      });
      return db.orm.find(entity, { where, order, take });
    },
  );
}
