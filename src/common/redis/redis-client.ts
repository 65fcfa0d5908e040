import { isIP } from 'node:net';
import { type Callback, type Command, Redis, type RedisOptions } from 'ioredis';
import { OperatorError } from '../operator-error.js';

/** The oldest that Footnote supports, for a server that does not say which it is. */
const ASSUMED_INFO = 'redis_version:7.0.0';
const REFUSAL_PAUSE_MS = 500;
/** How BullMQ's workers ask for work. */
const POLLS = new Set(['eval', 'evalsha', 'bzpopmin']);

type Options = Omit<RedisOptions, 'replyMapping'>;

/** The only way to Redis. Given no address, ioredis would dial whatever listens on its default. */
export function connectToRedis(url: string | undefined, options: Options): Redis {
  if (!url) throw new OperatorError('REDIS_URL is not set.');
  if (!url.startsWith('rediss:')) return new RedisClient(url, options);
  // Hosted servers share an address, and pick the certificate and the database by this name.
  const { hostname } = new URL(url);
  const tls = isIP(hostname.replace(/^\[|]$/g, '')) ? {} : { servername: hostname };
  return new RedisClient(url, { ...options, tls });
}

export function isRefusedLogin(error: unknown): error is Error {
  return error instanceof Error && /^(WRONGPASS|NOAUTH)/.test(error.message);
}

/** A connection on which BullMQ outlasts a server that refuses some commands. */
class RedisClient extends Redis {
  /**
   * BullMQ asks for the version once, and if that fails its worker spins without ever yielding.
   * `INFO` is among the commands that an ACL calls dangerous, so many users may not send it.
   */
  override info(...args: unknown[]): Promise<string> {
    const callback = args.find((arg) => typeof arg === 'function') as Callback<string> | undefined;
    const sections = args.filter((arg) => typeof arg === 'string');
    const reply = super.info(...sections).catch((error: unknown) => {
      // ioredis asks with a callback, to learn whether the connection is of any use.
      if (callback && isRefusedLogin(error)) throw error;
      return ASSUMED_INFO;
    });
    if (callback) reply.then((text) => callback(null, text), callback);
    return reply;
  }

  /** A worker asks again the moment it is refused, as by a server that is full or by an ACL. */
  override sendCommand(...[command, stream]: Parameters<Redis['sendCommand']>): unknown {
    if (this.options.maxRetriesPerRequest === null && POLLS.has(command.name)) slowRefusal(command);
    this.batchWrites();
    return super.sendCommand(command, stream);
  }

  /** Tasks end in batches. Their commands share one system call, and one wake-up of the server. */
  private batchWrites(): void {
    if (this.status !== 'ready' || this.stream.writableCorked > 0) return;
    const socket = this.stream;
    socket.cork();
    process.nextTick(() => socket.uncork());
  }

  /** BullMQ makes a second connection from each that a worker is given. */
  override duplicate(override?: Options): Redis {
    const options: Options = { ...this.options, ...override };
    return new RedisClient(options).on('error', () => undefined);
  }
}

function slowRefusal(command: Command): void {
  const { reject } = command;
  command.reject = (error) => {
    const isRefusal = error.name === 'ReplyError' && !error.message.startsWith('NOSCRIPT');
    if (isRefusal) setTimeout(() => reject(error), REFUSAL_PAUSE_MS);
    else reject(error);
  };
}
