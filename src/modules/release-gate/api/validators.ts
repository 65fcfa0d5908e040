import { applyDecorators } from '@nestjs/common';
import { IsInt, IsNumber, IsOptional, Length, Matches, Max, Min, NotEquals } from 'class-validator';
import { SCOPE_NAME } from '../../corpus/index.js';
import { BUILT_IN } from '../cases/read-cases.js';

export const IsSuiteName = () =>
  applyDecorators(
    Matches(SCOPE_NAME, {
      message: '$property must be 1 to 100 letters, digits, dots, dashes or underscores',
    }),
    NotEquals(BUILT_IN),
  );

export const OptionalText = (max: number) => applyDecorators(IsOptional(), Length(1, max));

export const OptionalInt = (min: number, max: number) =>
  applyDecorators(IsOptional(), IsInt(), Min(min), Max(max));

export const OptionalNumber = (min: number, max: number) =>
  applyDecorators(IsOptional(), IsNumber(), Min(min), Max(max));
