import { request } from './http';

/** Browsers read the object URL after the click has returned, so it is revoked later. */
const REVOKE_AFTER_MS = 60_000;

/** Saves the reply as a file. A plain link could not send the session's token. */
export async function download(path: string, fileName: string): Promise<void> {
  const response = await request(path);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}
