import { Problem } from '../../common/problem.js';

export function scopeNotFound(scope: string): Problem {
  return Problem.notFound(
    'SCOPE_NOT_FOUND',
    `There is no scope "${scope}". GET /v1/corpora lists them.`,
  );
}

export function corpusVersionNotFound(scope: string): Problem {
  return Problem.notFound(
    'CORPUS_VERSION_NOT_FOUND',
    `The scope "${scope}" has no such version. GET /v1/corpora/${scope}/versions lists those that are kept.`,
  );
}

/** A document that is closed to the caller gets this error too. */
export function documentNotFound(scope: string, documentId: string): Problem {
  return Problem.notFound(
    'DOCUMENT_NOT_FOUND',
    `The scope "${scope}" has no document "${documentId}", or not that version of it. GET /v1/corpora/${scope}/documents lists them.`,
  );
}

export function documentErased(documentId: string): Problem {
  return Problem.conflict(
    'DOCUMENT_ERASED',
    `${documentId} was erased. It stays out until "footnote corpus reinstate" lets it be uploaded anew.`,
  );
}

export function includesErased(documentId: string): Problem {
  return Problem.conflict(
    'INCLUDES_ERASED',
    `${documentId} includes a file that was erased. Take the include out, or ingest it as someone who may see the erasure.`,
  );
}

export function includesCopyOfErased(documentId: string, includedId: string): Problem {
  return Problem.conflict(
    'INCLUDES_ERASED',
    `${documentId} includes ${includedId}, which has the text of a file that was erased. Take the include out, or give "footnote corpus reinstate" the erased name.`,
  );
}

export function includeUnclear(documentId: string, fileId: string): Problem {
  return new Problem(
    422,
    'RENAME_UNCLEAR',
    `${documentId} brings ${fileId}, which may be any of several files whose access lists share no group. Rename them one at a time, or give their lists a group in common.`,
  );
}

export function documentClosed(documentId: string): Problem {
  return Problem.forbidden(
    `${documentId} has an access list. Use the key of an admin, or of a curator in one of its groups.`,
  );
}

export function copyOfErased(documentId: string, erasedId: string | null): Problem {
  return Problem.conflict(
    'DOCUMENT_ERASED',
    `${documentId} has the text of ${erasedId ?? 'a restricted file'}, which was erased. It stays out until "footnote corpus reinstate" is given the erased name.`,
  );
}

export function documentEmptied(documentId: string): Problem {
  return new Problem(
    422,
    'DOCUMENT_HAS_NO_TEXT',
    `${documentId} is empty, and would replace a document that has text. To retire that, delete the file.`,
  );
}

export function renameUnclear(lost: string, added: string): Problem {
  return new Problem(
    422,
    'RENAME_UNCLEAR',
    `${lost} has an access list and is gone, while ${added} is new and would be open to more people. ` +
      `Nothing was changed. Say which it is: --renamed "${lost}=${added}", or --deleted "${lost}".`,
  );
}

export function listsConflict(laterId: string): Problem {
  return new Problem(
    422,
    'RENAME_UNCLEAR',
    `${laterId} holds text from documents whose access lists share no group. Nothing was changed. ` +
      `Give it a list: upload it with ?acl=, and then ingest again.`,
  );
}
