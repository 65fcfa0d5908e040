/** The one line that puts a widget's ask box on a page. `serviceUrl` is as readers reach it. */
export function scriptTag(serviceUrl: string, widgetId: string): string {
  const { origin, pathname } = new URL(serviceUrl);
  const source = `${origin}${pathname.replace(/\/+$/, '')}/widget.js`;
  return `<script src="${source}" data-widget="${encodeURIComponent(widgetId)}" async></script>`;
}

/** Whether the tag would send the readers of a real site to an address on their own machines. */
export function isOutOfReach(serviceUrl: string, origins: string[]): boolean {
  const isLocal = (url: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
  return isLocal(serviceUrl) && !origins.every(isLocal);
}
