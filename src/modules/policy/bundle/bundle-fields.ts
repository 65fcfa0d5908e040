import 'reflect-metadata';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsInt,
  IsNumber,
  IsObject,
  Length,
  Max,
  Min,
  ValidateNested,
} from 'class-validator';

const MAX_LIST_LENGTH = 100;

/** Only the first rule that fails is reported, so the rule on the type comes first. */
function inOrder(...rules: PropertyDecorator[]): PropertyDecorator {
  return (prototype, property) => {
    for (const rule of rules) rule(prototype, property);
  };
}

export const IntBetween = (min: number, max: number) => inOrder(IsInt(), Min(min), Max(max));

export const IsFraction = () => inOrder(IsNumber(), Min(0), Max(1));

export const IsNonNegative = () => inOrder(IsNumber(), Min(0));

export const IsNameList = () =>
  inOrder(IsArray(), ArrayMaxSize(MAX_LIST_LENGTH), Length(1, 200, { each: true }));

export const Nested = (section: new () => object) =>
  inOrder(
    IsObject(),
    ValidateNested(),
    Type(() => section),
  );

export const NestedList = (section: new () => object) =>
  inOrder(
    IsArray(),
    ArrayMaxSize(MAX_LIST_LENGTH),
    IsObject({ each: true }),
    ValidateNested(),
    Type(() => section),
  );
