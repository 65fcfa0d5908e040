import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { IsDate, isISO8601 } from 'class-validator';
import { GraphQLScalarType } from 'graphql';

/** A time with no zone would be read in the server's, which the caller cannot know. */
const ZONED_TIME_OR_DAY = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** The one way in which every interface reads a time. A day alone means its start in UTC. */
export function IsTime(): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }: { value: unknown }) => (isTime(value) ? new Date(value) : value)),
    IsDate({ message: '$property must be a time such as 2026-01-31T09:00:00Z, or 2026-01-31' }),
  );
}

function isTime(value: unknown): value is string {
  return (
    typeof value === 'string' && ZONED_TIME_OR_DAY.test(value) && isISO8601(value, { strict: true })
  );
}

/** Leaves input to `IsTime`. Nest's own scalar takes whatever `new Date` does, such as "1". */
export const DateTimeScalar = new GraphQLScalarType({
  name: 'DateTime',
  description: 'RFC 3339, such as 2026-01-31T09:00:00.000Z. Input may also be a day alone, in UTC.',
  serialize: (time) => (time as Date).toISOString(),
});
