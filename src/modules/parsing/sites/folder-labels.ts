import type { Labels } from '../../../common/labels.js';

const VERSION = /^(?:version[-_ ]?(?=\d)|(?=v\d|\d+\.))(v?\d{1,4}(?:\.(?:\d{1,4}|x)){0,2})$/i;
const CHANNEL = /^(latest|stable|next|current)$/;
const LANGUAGE = /^([a-z]{2})(?:[-_](?:[a-zA-Z]{2}|[hH]an[st]))?$/;
/** `it` and `hr` are more often departments, so they are languages only beside one of these. */
const CERTAIN_LANGUAGE = /^(?:en|zh|ja|ko|fr)(?:[-_]|$)/;

/** Gives the labels that a document's folders stand for, such as `v2/` beside `v1/`, or `zh/`. */
export function folderLabels(documentIds: string[]): (documentId: string) => Partial<Labels> {
  const children = new Map<string, Set<string>>();
  for (const { parent, name } of documentIds.flatMap(foldersOf)) {
    if (VERSION.test(name) || CHANNEL.test(name) || isLanguage(name)) {
      children.set(parent, (children.get(parent) ?? new Set<string>()).add(name));
    }
  }
  const labels = new Map<string, Partial<Labels>>();
  for (const [parent, set] of children) {
    const names = [...set];
    const versions = names.filter((name) => !isLanguage(name));
    if (versions.length > 1 && versions.some((name) => VERSION.test(name))) {
      for (const name of versions)
        labels.set(parent + name, { version: VERSION.exec(name)?.[1] ?? name });
    }
    if (names.some((name) => CERTAIN_LANGUAGE.test(name))) {
      for (const language of names.filter(isLanguage)) labels.set(parent + language, { language });
    }
  }
  return (documentId) =>
    foldersOf(documentId).reduce(
      (outer, { parent, name }) => ({ ...labels.get(parent + name), ...outer }),
      {},
    );
}

function foldersOf(documentId: string): { parent: string; name: string }[] {
  return Array.from(documentId.matchAll(/([^/]+)\//g), ({ 1: name = '', index }) => {
    return { parent: documentId.slice(0, index), name };
  });
}

function isLanguage(name: string): boolean {
  const code = LANGUAGE.exec(name)?.[1];
  return code !== undefined && Intl.DateTimeFormat.supportedLocalesOf(code).length > 0;
}
