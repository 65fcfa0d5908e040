import { useState } from 'preact/hooks';
import { useAction } from '../../api/use-action';
import { Icon } from '../../ui/icon';
import { Failure, Notice } from '../../ui/notices';
import { chosenFiles, type Dropped, droppedFiles } from './dropped-files';
import { findPlaces, type Placed, Placement, uploadsOf } from './placement';
import type { Upload } from './send-files';
import { t } from './texts';
import { startUpload } from './uploading';

export function DropZone({ scope }: { scope: string }) {
  const [hovering, setHovering] = useState(false);
  const [unplaced, setUnplaced] = useState<Placed[]>();
  const [isRefusedAsBusy, setIsRefusedAsBusy] = useState(false);

  function upload(uploads: Upload[]) {
    setUnplaced(undefined);
    setIsRefusedAsBusy(!startUpload(scope, uploads));
  }
  const take = useAction(async (dropping: Dropped[] | Promise<Dropped[]>) => {
    setUnplaced(undefined);
    const drop = await findPlaces(scope, await dropping);
    if (drop.every(({ files }) => files.length === 0)) throw new Error(t.drop.empty);
    if (drop.some(({ places }) => places.length > 1)) setUnplaced(drop);
    else upload(uploadsOf(drop));
  });
  function add(dropping: Dropped[] | Promise<Dropped[]>) {
    setIsRefusedAsBusy(take.busy);
    take.run(dropping);
  }

  return (
    <>
      <label
        class={hovering ? 'drop-zone hovering' : 'drop-zone'}
        onDragOver={(event) => {
          event.preventDefault();
          setHovering(true);
        }}
        onDragLeave={() => setHovering(false)}
        onDrop={(event) => {
          event.preventDefault();
          setHovering(false);
          if (event.dataTransfer) add(droppedFiles(event.dataTransfer));
        }}
      >
        <Icon name="upload" />
        <span>
          <strong>{t.drop.into(scope)}</strong> <u>{t.drop.choose}</u>
        </span>
        <span class="muted small">{t.drop.formats}</span>
        <input
          class="unseen"
          type="file"
          multiple
          onChange={({ currentTarget }) => {
            add(chosenFiles(currentTarget.files));
            // Otherwise choosing the same file again would fire no change event.
            currentTarget.value = '';
          }}
        />
      </label>
      {isRefusedAsBusy && <Notice tone="warn">{t.drop.turnedAway}</Notice>}
      <Failure error={take.error} />
      {unplaced && (
        <Placement drop={unplaced} onChosen={upload} onCancel={() => setUnplaced(undefined)} />
      )}
    </>
  );
}
