import { type Type as Class, applyDecorators } from '@nestjs/common';
import { Type } from 'class-transformer';
import { IsBoolean, IsObject, IsOptional, ValidateNested } from 'class-validator';
import { ApiField, type ApiFieldOptions, OPTIONAL } from './api-field.js';

/** An optional boolean of an input. */
export const Flag = (description: string) =>
  applyDecorators(
    ApiField(() => Boolean, description, OPTIONAL),
    IsOptional(),
    IsBoolean(),
  );

/** An optional object of an input, which is checked against its own class. */
export const Nested = (type: Class, description: string, options: ApiFieldOptions = {}) =>
  applyDecorators(
    ApiField(() => type, description, { ...options, ...OPTIONAL }),
    IsOptional(),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );
