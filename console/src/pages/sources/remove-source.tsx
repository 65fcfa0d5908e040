import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { navigate } from '../../route';
import { Failure } from '../../ui/notices';
import type { Source } from './sources.query';
import { t } from './texts';

const DELETE = graphql(`
  mutation DeleteSource($sourceId: ID!, $keepDocuments: Boolean) {
    deleteSource(sourceId: $sourceId, keepDocuments: $keepDocuments) {
      corpusVersion
    }
  }
`);

export function RemoveSource({ source, onCancel }: { source: Source; onCancel: () => void }) {
  const remove = useAction(async (keepDocuments: boolean) => {
    const { deleteSource } = await execute(DELETE, { sourceId: source.sourceId, keepDocuments });
    // That page shows whether the scope's gate lets the documents go.
    if (deleteSource.corpusVersion) navigate('documents', source.scope);
    else navigate('sources');
  });
  return (
    <section class="card padded stack">
      <h2>{t.removal.title}</h2>
      <p>{t.removal.question(source.scope)}</p>
      <Failure error={remove.error} />
      <div class="row">
        <button class="danger" disabled={remove.busy} onClick={() => remove.run(false)}>
          {t.removal.retire}
        </button>
        <button disabled={remove.busy} onClick={() => remove.run(true)}>
          {t.removal.keep}
        </button>
        <button onClick={onCancel}>{t.cancel}</button>
      </div>
    </section>
  );
}
