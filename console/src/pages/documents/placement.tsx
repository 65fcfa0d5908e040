import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { execute, graphql } from '../../api/graphql';
import { Field } from '../../ui/field';
import { submitHandler } from '../../ui/submit-handler';
import type { Dropped } from './dropped-files';
import { type Place, placesFor } from './places';
import type { Upload } from './send-files';
import { t } from './texts';

const DOCUMENT_IDS = graphql(`
  query DocumentIds($scope: String!) {
    corpusManifest(scope: $scope) {
      documents {
        documentId
      }
    }
  }
`);

export interface Placed extends Dropped {
  places: Place[];
}

/**
 * Finds where each dropped item could go. A scope's first folder becomes its root, as in `footnote
 * ingest`.
 */
export async function findPlaces(scope: string, drop: Dropped[]): Promise<Placed[]> {
  const { documents } = (await execute(DOCUMENT_IDS, { scope })).corpusManifest;
  const ids = documents.map(({ documentId }) => documentId);
  const isTop = ids.length === 0 && drop.length === 1;
  return drop.map((dropped) => {
    const ownPrefix = dropped.isFolder && !isTop ? `${dropped.name}/` : '';
    const paths = dropped.files.map(({ path }) => path);
    return { ...dropped, places: placesFor(paths, ownPrefix, ids) };
  });
}

/** `choices` gives a place's index for some of `drop`. The rest take their likeliest. */
export function uploadsOf(drop: Placed[], choices: Record<number, number> = {}): Upload[] {
  return drop.flatMap(({ files, places }, index) => {
    const prefix = places[choices[index] ?? 0]?.prefix ?? '';
    return files.map(({ path, file }) => ({ documentId: prefix + path, file }));
  });
}

interface Props {
  drop: Placed[];
  onChosen: (uploads: Upload[]) => void;
  onCancel: () => void;
}

export function Placement({ drop, onChosen, onCancel }: Props) {
  const [choices, setChoices] = useState<Record<number, number>>({});
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('select')?.focus(), []);
  return (
    <form
      ref={form}
      class="card padded stack"
      onSubmit={submitHandler(() => onChosen(uploadsOf(drop, choices)))}
    >
      <h2>{t.placing.heading}</h2>
      {drop.map(
        (dropped, index) =>
          dropped.places.length > 1 && (
            <Field key={index} label={dropped.name}>
              <select
                onChange={({ currentTarget }) =>
                  setChoices({ ...choices, [index]: currentTarget.selectedIndex })
                }
              >
                {dropped.places.map((place) => (
                  <option key={place.prefix}>{describe(dropped, place)}</option>
                ))}
              </select>
            </Field>
          ),
      )}
      <div class="row">
        <button class="primary">{t.placing.upload}</button>
        <button type="button" onClick={onCancel}>
          {t.placing.cancel}
        </button>
      </div>
    </form>
  );
}

function describe({ name, isFolder, files }: Dropped, { prefix, replaces }: Place): string {
  if (!isFolder) return replaces ? t.placing.replace(prefix + name) : t.placing.addFile;
  if (replaces === 0) return t.placing.addFolder(prefix);
  return t.placing.update(prefix, replaces, files.length - replaces);
}
