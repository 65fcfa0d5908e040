import { readFileSync } from 'node:fs';
import { S3Client } from '@aws-sdk/client-s3';
import { loadConfig } from '@smithy/core/config';
import { UndiciHttpHandler } from '@smithy/undici-http-handler';
import { Agent, Pool, ProxyAgent } from 'undici';
import { dispatcherByProxyRules } from '../../../common/http/proxy.js';
import { OperatorError } from '../../../common/operator-error.js';
import type { S3Settings } from './s3.settings.js';

/**
 * Makes the S3 client. With no key in the settings, the SDK looks for a profile, a web identity or
 * the machine's role.
 */
export function s3ClientFor(settings: S3Settings): S3Client {
  const { accessKeyId, secretAccessKey, sessionToken, caBundle } = settings;
  const endpoint = settings.s3Endpoint ?? settings.endpoint;
  if (endpoint && !/^https?:\/\/[^@]+$/.test(endpoint)) {
    throw new OperatorError('AWS_ENDPOINT_URL must look like https://host:port.');
  }
  if (!accessKeyId !== !secretAccessKey) {
    throw new OperatorError('Set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither.');
  }
  // The SDK's warning about Node 20 is meant for developers, and would break a log of JSON lines.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const tls = caBundle ? { ca: readFileSync(caBundle) } : {};
  return new S3Client({
    endpoint,
    ...(accessKeyId &&
      secretAccessKey && { credentials: { accessKeyId, secretAccessKey, sessionToken } }),
    // By default, the SDK would ask the machine's metadata service for the region even when it has
    // a key.
    region: loadConfig({
      environmentVariableSelector: (env) => [env.AWS_REGION, env.AWS_DEFAULT_REGION].find(Boolean),
      configFileSelector: (profile) => profile.region,
      default: settings.region,
    }),
    followRegionRedirects: true,
    // Few S3-compatible servers have a host name for each bucket.
    forcePathStyle: endpoint !== undefined,
    // Not all servers accept the newer checksums. Authenticated encryption detects any damage
    // anyway.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    maxAttempts: 5,
    requestHandler: new UndiciHttpHandler({
      dispatcher: dispatcherByProxyRules({ Agent, Pool, ProxyAgent }, tls),
    }),
  });
}
