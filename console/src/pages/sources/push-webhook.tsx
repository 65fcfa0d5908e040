import { useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Snippet } from '../../ui/copy-button';
import { Failure } from '../../ui/notices';
import { newPushSecrets } from './save-source';
import { UPDATE } from './sources.query';
import { t } from './texts';

export function PushWebhook({ sourceId }: { sourceId: string }) {
  const [secret, setSecret] = useState(() => {
    const fresh = newPushSecrets.get(sourceId);
    newPushSecrets.delete(sourceId);
    return fresh;
  });
  const rotate = useAction(async () => {
    if (!confirm(t.push.rotateSurely)) return;
    const { updateSource } = await execute(UPDATE, { sourceId, input: { rotatePushSecret: true } });
    setSecret(updateSource.pushSecret ?? undefined);
  });
  return (
    <section class="card padded stack">
      <h2>{t.push.title}</h2>
      <p class="muted">{t.push.how}</p>
      <Snippet text={new URL(`v1/sources/${sourceId}/push`, location.href).href} />
      {secret ? (
        <>
          <p class="muted">{t.push.once}</p>
          <Snippet text={secret} />
        </>
      ) : (
        <div class="row">
          <button onClick={() => rotate.run()}>{t.push.rotate}</button>
        </div>
      )}
      <Failure error={rotate.error} />
    </section>
  );
}
