import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

const WIDTH = 8;
const WORDS = ['[UNK]', '[CLS]', '[SEP]', 'red', 'green', 'blue'];

/** The files of a one-layer BERT embedder with arbitrary weights. */
export function tinyEmbedder(config: object = {}): Record<string, Buffer> {
  const json = (value: unknown) => Buffer.from(JSON.stringify(value));
  const matrices = ['attention.self.query', 'attention.self.key', 'attention.self.value']
    .concat('attention.output.dense', 'intermediate.dense', 'output.dense')
    .map((name) => `encoder.layer.0.${name}`);
  const norms = ['embeddings', 'encoder.layer.0.attention.output', 'encoder.layer.0.output'].map(
    (name) => `${name}.LayerNorm`,
  );
  const shapes = [
    ['embeddings.word_embeddings.weight', [WORDS.length, WIDTH]],
    ['embeddings.position_embeddings.weight', [16, WIDTH]],
    ...matrices.map((name) => [`${name}.weight`, [WIDTH, WIDTH]]),
    ...norms.map((name) => [`${name}.weight`, [WIDTH]]),
    ...[...matrices, ...norms].map((name) => [`${name}.bias`, [WIDTH]]),
  ] as [string, number[]][];
  let end = 0;
  const header = json(
    Object.fromEntries(
      shapes.map(([name, shape]) => {
        const range = [end, (end += shape.reduce((bytes, size) => bytes * size, 4))];
        return [name, { dtype: 'F32', shape, data_offsets: range }];
      }),
    ),
  );
  const weights = Float32Array.from({ length: end / 4 }, (_, at) => Math.sin(at * at));
  const headerLength = BigUint64Array.of(BigInt(header.length));
  return {
    'config.json': json({
      model_type: 'bert',
      hidden_act: 'gelu',
      hidden_size: WIDTH,
      num_attention_heads: 2,
      num_hidden_layers: 1,
      max_position_embeddings: 16,
      layer_norm_eps: 1e-12,
      ...config,
    }),
    'tokenizer.json': json({
      normalizer: null,
      decoder: null,
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
      },
    }),
    'model.safetensors': Buffer.concat([
      Buffer.from(headerLength.buffer),
      header,
      Buffer.from(weights.buffer),
    ]),
  };
}

/** The routes of the Hugging Face hub that describe a repository and serve its files. */
export class MockHub {
  readonly repositories: Record<string, Record<string, Buffer>> = {};
  readonly requests: { method?: string; path: string; range?: string; token?: string }[] = [];
  /** Each of these handles one request for weights, instead of the normal reply. */
  readonly faults: ((response: ServerResponse, weights: Buffer) => void)[] = [];
  private readonly server = createServer((request, response) => this.answer(request, response));

  static async start(): Promise<MockHub> {
    const hub = new MockHub();
    await once(hub.server.listen(0, '127.0.0.1'), 'listening');
    return hub;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The range that each request for weights asked for. */
  get downloads(): string[] {
    return this.requests
      .filter(({ method, path }) => method === 'GET' && path.endsWith('.safetensors'))
      .map(({ range }) => range ?? 'whole');
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private answer({ method, url: path = '', headers }: IncomingMessage, response: ServerResponse) {
    this.requests.push({ method, path, range: headers.range, token: headers.authorization });
    const [, described = ''] = /^\/api\/models\/(.+)\/revision\/main$/.exec(path) ?? [];
    if (described in this.repositories) {
      const siblings = Object.keys(this.repositories[described]).map((rfilename) => ({
        rfilename,
      }));
      return response.end(JSON.stringify({ sha: COMMIT, siblings }));
    }
    const [model, name] = path.slice(1).split(`/resolve/${COMMIT}/`);
    const file = this.repositories[model]?.[name];
    if (!file) return response.writeHead(404).end();
    if (method === 'HEAD') {
      const tag = `"${hash('sha256', file)}"`;
      return response.writeHead(302, { location: path, 'x-linked-etag': tag }).end();
    }
    const fault = name.endsWith('.safetensors') ? this.faults.shift() : undefined;
    if (fault) return fault(response, file);
    const start = Number(/\d+/.exec(headers.range ?? '0')?.[0]);
    if (start >= file.length) return response.writeHead(416).end();
    return response.writeHead(start > 0 ? 206 : 200).end(file.subarray(start));
  }
}
