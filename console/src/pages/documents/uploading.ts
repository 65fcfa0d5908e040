import { useEffect, useState } from 'preact/hooks';
import { sessionToken } from '../../api/session';
import { sendFiles, type Upload } from './send-files';

/**
 * An upload from this tab that is under way or has failed. It continues while another page is open.
 */
interface Uploading {
  done: number;
  total: number;
  error?: Error;
}

const uploads = new Map<string, Uploading | undefined>();
const changes = new EventTarget();

const keyOf = (scope: string) => `${sessionToken() ?? ''} ${scope}`;
const isUnderWay = (upload?: Uploading) => upload !== undefined && !upload.error;

addEventListener('beforeunload', (event) => {
  if ([...uploads.values()].some(isUnderWay)) event.preventDefault();
});

/** False if other files are still being sent to the scope. */
export function startUpload(scope: string, files: Upload[]): boolean {
  const key = keyOf(scope);
  if (isUnderWay(uploads.get(key))) return false;
  function report(upload?: Uploading) {
    uploads.set(key, upload);
    changes.dispatchEvent(new Event('change'));
  }
  const total = files.length;
  report({ done: 0, total });
  sendFiles(scope, files, (done) => {
    if (isUnderWay(uploads.get(key))) report({ done, total });
  }).then(
    () => report(),
    (error: unknown) => report({ done: 0, total, error: error as Error }),
  );
  return true;
}

export function useUploading(scope: string): Uploading | undefined {
  const [upload, setUpload] = useState(uploads.get(keyOf(scope)));
  useEffect(() => {
    const update = () => setUpload(uploads.get(keyOf(scope)));
    changes.addEventListener('change', update);
    update();
    return () => changes.removeEventListener('change', update);
  }, [scope]);
  return upload;
}
