import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import {
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsString,
  Length,
  Matches,
  MaxLength,
  ValidateBy,
} from 'class-validator';
import { SCOPE_NAME, SCOPE_RULE, documentIdFault, isPageUrl } from '../names.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';

export const IsScope = () => Matches(SCOPE_NAME, { message: `$property ${SCOPE_RULE}` });

export const MAX_SCOPES = 20;

/**
 * Accepts any string as a name, so that an unknown scope and a forbidden one get the same error.
 */
export const IsScopeList = () =>
  applyDecorators(IsString({ each: true }), ArrayMaxSize(MAX_SCOPES), ArrayNotEmpty(), IsArray());

/** Ids are kept in NFC, since macOS and Linux spell an accented file name differently. */
export function IsDocumentId({ each = false } = {}) {
  const normal = (id: unknown) => (typeof id === 'string' ? id.normalize() : id);
  const faultIn = (id: unknown) => (typeof id === 'string' ? documentIdFault(id) : 'must be text');
  return applyDecorators(
    Transform(({ value }: { value: unknown }) =>
      Array.isArray(value) ? value.map(normal) : normal(value),
    ),
    ValidateBy(
      {
        name: 'isDocumentId',
        validator: {
          validate: (id) => faultIn(id) === null,
          defaultMessage: (context) =>
            `$property ${[context?.value].flat().map(faultIn).find(Boolean) ?? 'must be text'}`,
        },
      },
      { each },
    ),
  );
}

export const IsVersion = () => applyDecorators(IsString(), Length(1, 100));

export const IsAccessList = () =>
  applyDecorators(
    IsArray(),
    ArrayMaxSize(UPLOAD_LIMITS.groups),
    Length(1, 200, {
      each: true,
      message: '$property must hold group names of 1 to 200 characters',
    }),
  );

export const IsEncoding = () =>
  Matches(/^[\w:.-]{1,40}$/, { message: '$property must be the name of an encoding, such as gbk' });

export const IsGitCommit = () =>
  Matches(/^[\da-f]{7,64}(-dirty)?$/, { message: '$property must be a commit hash' });

export const IsFolderName = ({ each = false } = {}) => Length(1, 500, { each });

/** Accepts the URL of a page, or an empty string for no link. */
export const IsPageUrl = () =>
  applyDecorators(
    MaxLength(4096),
    ValidateBy({
      name: 'isPageUrl',
      validator: {
        validate: (url) => typeof url === 'string' && (url === '' || isPageUrl(url)),
        defaultMessage: () => '$property must be an http or https URL with no password or fragment',
      },
    }),
  );
