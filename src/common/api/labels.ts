import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { ValidateBy } from 'class-validator';
import { GraphQLScalarType } from 'graphql';
import { isLabel, LABEL_RULE, MAX_LABELS } from '../labels.js';

export const GraphQLLabels = new GraphQLScalarType({
  name: 'Labels',
  description: 'An object of names and text values.',
});

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Front matter is read as text, so `2` and `true` stand for "2" and "true". */
function asText(value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return typeof value === 'string' ? value.normalize() : value;
}

export const IsLabels = () =>
  applyDecorators(
    Transform(
      ({ value, obj, key }: { value: unknown; obj: Record<string, unknown>; key: string }) => {
        // The converted copy has lost names such as `valueOf`, and a filter would be wider without them.
        const given = isRecord(obj[key]) ? obj[key] : value;
        return isRecord(given)
          ? Object.fromEntries(Object.entries(given).map(([name, label]) => [name, asText(label)]))
          : given;
      },
    ),
    ValidateBy({
      name: 'isLabels',
      validator: {
        validate: (value) =>
          isRecord(value) &&
          Object.keys(value).length <= MAX_LABELS &&
          Object.entries(value).every(isLabel),
        defaultMessage: () =>
          `$property must hold at most ${MAX_LABELS} labels, each ${LABEL_RULE}`,
      },
    }),
  );
