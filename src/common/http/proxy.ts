import type { Agent } from 'node:http';
import ipaddr from 'ipaddr.js';
import type * as Undici from 'undici';
import { OperatorError } from '../operator-error.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose for `url`, as curl reads them. */
export function proxyFor(url: URL, env = process.env): URL | undefined {
  const secure = url.protocol === 'https:';
  // A proxy would be shown the local service's key, and would take the address for its own.
  if (!secure && LOOPBACK.test(url.hostname)) return undefined;
  const proxy = proxyIn(secure ? 'HTTPS_PROXY' : 'HTTP_PROXY', env);
  const exceptions =
    proxy &&
    variable('NO_PROXY', env)
      .toLowerCase()
      .split(/[\s,]+/);
  return exceptions?.some((entry) => matchesNoProxyEntry(entry, url)) ? undefined : proxy;
}

/** Without `tunnel`, the proxy is handed the whole request, and looks the host up itself. */
export async function agentThrough(
  proxy: URL,
  { tunnel, signal }: { tunnel: boolean; signal?: AbortSignal },
): Promise<Agent> {
  const options = { keepAlive: !signal, signal };
  return tunnel
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options)
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options);
}

/** Makes the global `fetch` follow the proxy variables, which Node ignores. */
export async function sendFetchThroughProxy(): Promise<void> {
  const proxies = ['HTTPS_PROXY', 'HTTP_PROXY'].map((name) => variable(name, process.env));
  if (!proxies.some(Boolean)) return;
  const undici = await import('undici');
  undici.setGlobalDispatcher(dispatcherByProxyRules(undici));
}

/**
 * Creates a dispatcher that follows the proxy variables. undici is passed in, so that most commands
 * need not load it. `tls` applies to the target servers and not to the proxy.
 */
export function dispatcherByProxyRules(
  undici: Pick<typeof Undici, 'Agent' | 'Pool' | 'ProxyAgent'>,
  tls: { ca?: Buffer } = {},
): Undici.Dispatcher {
  const factory = (origin: string | URL, options: object) => {
    const proxy = proxyFor(new URL(origin));
    return proxy
      ? new undici.ProxyAgent({ uri: proxy.href, proxyTunnel: false, requestTls: tls })
      : new undici.Pool(origin, options);
  };
  return new undici.Agent({ factory, connect: tls });
}

function proxyIn(name: string, env: NodeJS.ProcessEnv): URL | undefined {
  const value = variable(name, env);
  if (value === '') return undefined;
  const address = value.includes('://') ? value : `http://${value}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new OperatorError(`${name} must be an address such as http://proxy.example.com:3128.`);
}

function variable(name: string, env: NodeJS.ProcessEnv): string {
  return [env[name.toLowerCase()], env[name]].find(Boolean)?.trim() ?? '';
}

/** An entry is `*`, a network, or a host that stands for its subdomains too and may have a port. */
function matchesNoProxyEntry(entry: string, { hostname, port, protocol }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (entry === '*' || entry === host) return true;
  if (ipaddr.isValidCIDR(entry) && ipaddr.isValid(host)) {
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const domain = entry.replace(/^\*?\./, '');
  const names = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return domain !== '' && names.some((name) => `.${name}`.endsWith(`.${domain}`));
}
