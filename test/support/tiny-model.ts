import { writeFile } from 'node:fs/promises';

const WIDTH = 64;
const ALIGNMENT = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

/** ChatML, with calls in `<tool_call>` tags. llama.cpp derives its grammar and parser from this. */
const CHAT_TEMPLATE = `
{%- if tools %}{{ '<|im_start|>system\\n<tools>\\n' }}
{%- for tool in tools %}{{ tool | tojson }}{{ '\\n' }}{% endfor %}{{ '</tools><|im_end|>\\n' }}
{%- endif %}
{%- for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + (message.content or '') }}
{%- for call in message.tool_calls or [] %}
{{- '<tool_call>\\n{"name": "' + call.function.name + '", "arguments": ' }}
{{- call.function.arguments | tojson }}{{ '}\\n</tool_call>' }}
{%- endfor %}{{ '<|im_end|>\\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}`;

const TOKENS: [text: string, type: number][] = [
  ['<unk>', TOKEN.unknown],
  ['<s>', TOKEN.control],
  ['<|im_end|>', TOKEN.control],
  ['<|im_start|>', TOKEN.control],
  ['<tool_call>\n', TOKEN.normal],
  ['▁', TOKEN.normal],
  ...Array.from({ length: 256 }, (_, byte): [string, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    TOKEN.byte,
  ]),
];

/**
 * Greedy decoding under a grammar must come to an end, so the output layer prefers, in this order:
 * the end of the turn, the start of a call, `]`, and the `u` that sets `submit_report` apart.
 */
const FAVOURED = ['<|im_end|>', '<tool_call>\n', '<0x5D>', '<0x75>'];

/**
 * Writes a one-layer Qwen3 model in GGUF version 3 that serves chat, embeddings and rerank. Its
 * weights are random: it exercises a server's wire format and knows nothing.
 */
export async function writeTinyModel(path: string): Promise<void> {
  const metadata = Object.entries({
    'general.architecture': text('qwen3'),
    'qwen3.context_length': uint(16_384),
    'qwen3.embedding_length': uint(WIDTH),
    'qwen3.feed_forward_length': uint(WIDTH),
    'qwen3.block_count': uint(1),
    'qwen3.attention.head_count': uint(1),
    'qwen3.attention.layer_norm_rms_epsilon': [u32(TYPE.f32), f32([1e-6])],
    'qwen3.classifier.output_labels': list(TYPE.string, ['yes', 'no'].map(string)),
    'tokenizer.ggml.model': text('llama'),
    'tokenizer.ggml.tokens': list(
      TYPE.string,
      TOKENS.map(([token]) => string(token)),
    ),
    'tokenizer.ggml.token_type': list(
      TYPE.i32,
      TOKENS.map(([, type]) => u32(type)),
    ),
    'tokenizer.ggml.add_space_prefix': [u32(TYPE.bool), Buffer.of(0)],
    'tokenizer.ggml.bos_token_id': uint(1),
    'tokenizer.ggml.eos_token_id': uint(2),
    'tokenizer.chat_template': text(CHAT_TEMPLATE),
    'tokenizer.chat_template.rerank': text('{query}<|im_end|>{document}'),
  });

  let offset = 0;
  const tensors = Object.entries(weights()).map(([name, rows]) => {
    const shape = rows.length === 1 ? [WIDTH] : [WIDTH, rows.length];
    const head = [
      string(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(offset),
    ];
    offset += rows.length * WIDTH * 4;
    return { head, data: f32(rows.flat()) };
  });

  const header = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [string(key), ...value]),
    ...tensors.flatMap(({ head }) => head),
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  await writeFile(path, [header, padding, ...tensors.map(({ data }) => data)]);
}

function weights(): Record<string, number[][]> {
  let seed = 1;
  const next = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5;
  const random = (rows: number, scale: number) =>
    Array.from({ length: rows }, () => Array.from({ length: WIDTH }, () => next() * scale));
  const ones = [new Array<number>(WIDTH).fill(1)];
  // The first dimension is 1 for every token, which gives the output layer a bias.
  const favour = (token: string) => (FAVOURED.includes(token) ? 9 - FAVOURED.indexOf(token) : 0);
  const layer = {
    ...Object.fromEntries(
      ['attn_norm', 'attn_q_norm', 'attn_k_norm', 'ffn_norm'].map((name) => [name, ones]),
    ),
    ...Object.fromEntries(
      ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map(
        (name) => [name, random(WIDTH, 0.05)],
      ),
    ),
  };
  return {
    token_embd: random(TOKENS.length, 2).map((row) => row.with(0, 1)),
    output_norm: ones,
    output: random(TOKENS.length, 0.01).map((row, id) => row.with(0, favour(TOKENS[id][0]))),
    'cls.output': random(2, 0.5),
    ...Object.fromEntries(Object.entries(layer).map(([name, rows]) => [`blk.0.${name}`, rows])),
  };
}

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const string = (value: string) =>
  Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const text = (value: string) => [u32(TYPE.string), string(value)];
const uint = (value: number) => [u32(TYPE.u32), u32(value)];
const list = (type: number, items: Buffer[]) => [
  u32(TYPE.array),
  u32(type),
  u64(items.length),
  ...items,
];
