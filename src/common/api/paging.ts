import type { Type } from '@nestjs/common';
import { ArgsType, Int, ObjectType } from '@nestjs/graphql';
import { Type as Convert } from 'class-transformer';
import { IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import { Problem } from '../problem.js';
import { ApiField } from './api-field.js';

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 100;
export const NUMERIC_KEY = /^\d{1,9}$/;
const CURSOR_PREFIX = 'after:';

/** Every list takes these, as a REST query or as GraphQL arguments. Extend it to add filters. */
@ArgsType()
export class PageQuery {
  @ApiField(
    () => Int,
    `Items in the page: 1 to ${MAX_PAGE_SIZE}, by default ${DEFAULT_PAGE_SIZE}.`,
    {
      optional: true,
    },
  )
  @IsOptional()
  @Convert(() => Number)
  @IsInt()
  @Min(1)
  @Max(MAX_PAGE_SIZE)
  limit?: number | null;

  @ApiField(() => String, 'The `nextCursor` of the page before.', { optional: true })
  @IsOptional()
  @IsString()
  @MaxLength(8192)
  cursor?: string | null;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** `@ObjectType() class TaskPage extends PageOf(TaskView) {}` */
export function PageOf<Item>(item: Type<Item>): Type<Page<Item>> {
  @ObjectType({ isAbstract: true })
  class AbstractPage implements Page<Item> {
    @ApiField(() => [item], 'This page of the list.')
    items!: Item[];

    @ApiField(() => String, 'Pass it as `cursor` for the next page. Null on the last.', {
      nullable: true,
    })
    nextCursor!: string | null;
  }
  return AbstractPage;
}

/**
 * Keyset paging: `fetch` returns up to `take` items that come after the key `after`. A list whose
 * query cannot take just any text as a key gives its `keyShape`.
 */
export async function readPage<Item>(
  query: PageQuery,
  keyOf: (item: Item) => string,
  fetch: (take: number, after: string | undefined) => Promise<Item[]>,
  keyShape = /./s,
): Promise<Page<Item>> {
  const limit = query.limit ?? DEFAULT_PAGE_SIZE;
  const found = await fetch(
    limit + 1,
    query.cursor ? decodeCursor(query.cursor, keyShape) : undefined,
  );
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    items: found.slice(0, limit),
    nextCursor: last === undefined ? null : encodeCursor(keyOf(last)),
  };
}

/**
 * Cursors are opaque, so that a list may change its key, and are URL-safe whatever the key holds.
 */
function encodeCursor(key: string): string {
  return Buffer.from(CURSOR_PREFIX + key).toString('base64url');
}

function decodeCursor(cursor: string, shape: RegExp): string {
  const key = Buffer.from(cursor, 'base64url').toString().slice(CURSOR_PREFIX.length);
  if (encodeCursor(key) === cursor && shape.test(key) && !key.includes('\0')) return key;
  throw Problem.invalid('cursor must be the nextCursor of an earlier page.');
}
