import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Failure } from '../../ui/notices';
import { t } from './texts';

const RETIRE = graphql(`
  mutation Retire($scope: String!, $documentId: ID!) {
    retireDocument(scope: $scope, documentId: $documentId) {
      status
    }
  }
`);

interface Props {
  scope: string;
  documentId: string;
  style: 'quiet' | 'danger';
  /** The change is stored. The scope's gate may still be checking it. */
  onRetired: () => void;
}

export function RetireButton({ scope, documentId, style, onRetired }: Props) {
  const retire = useAction(async () => {
    if (!confirm(t.retireSurely(documentId))) return;
    await execute(RETIRE, { scope, documentId });
    onRetired();
  });
  return (
    <>
      <button
        class={style}
        aria-label={`${t.retire} ${documentId}`}
        disabled={retire.busy}
        onClick={() => retire.run()}
      >
        {t.retire}
      </button>
      <Failure error={retire.error} />
    </>
  );
}
