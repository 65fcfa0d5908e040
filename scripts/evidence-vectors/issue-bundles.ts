import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveBundle } from '../../test/support/bundles.js';
import { accepted, Deployment } from '../../test/support/index.js';

// Before the quote, code points, UTF-16 units, bytes and graphemes all count differently.
const KILN = `# Kiln 🔥

👩‍👩‍👧 Cafe\u0301 a\u0323\u0308 𝒳 🇳🇴 notes.

The kiln fires at 1200 degrees 🔥 for the cafe\u0301 glaze.

It cools overnight 🌙.

## Installing

To install the kiln:

1. Unpack the \`kiln\` crate [1] <now>:

   \`\`\`sh
   kiln unpack --all | tee log
   \`\`\`

2. Switch it on.

> [!WARNING]
> The door gets hot.

## Finishes

The difference between matte and gloss finishes:

|       | Matte   | Gloss      |
| ----- | ------- | ---------- |
| Shine | low     | high: very |
| Cone  | 6; or 7 |            |
`;
const QUESTIONS = {
  emoji: 'At how many degrees does the kiln fire?',
  steps: 'How do I install the kiln?',
  table: 'What is the difference between matte and gloss finishes?',
  chinese: '备份保留多久？',
  'no-answer': 'Who won the cup in Paris?',
};

/** Bundles and key sets from a real service, through a rotation and a revocation of its key. */
export async function issueBundles(folder: string): Promise<void> {
  const site = await Deployment.start();
  const save = async (taskId: string, names: { zip?: string; keys?: string }) => {
    const { zip, keys } = await saveBundle(site, taskId);
    if (names.zip) copyFileSync(zip, join(folder, `${names.zip}.zip`));
    if (names.keys) copyFileSync(keys, join(folder, `${names.keys}.jwks.json`));
    return JSON.parse(readFileSync(keys, 'utf8')).keys[0].kid;
  };
  const post = async (path: string, body: object, headers = {}) =>
    accepted(await site.api.post(path, body, { headers }));
  try {
    await site.api.putDocument('kiln.md', KILN, { url: 'https://docs.example.com/kiln?a=1&b=(2)' });
    await site.api.putDocument('备份.md', '# 备份 𠮷\n\n备份文件默认保留七天。\n');
    for (const [zip, question] of Object.entries(QUESTIONS))
      await save((await site.api.ask(question)).task.taskId, { zip });

    const check = {
      question: 'The kiln fires at 900 degrees for the café glaze.',
      output: { format: 'claim-check-v1' },
    };
    const checked = await post('/v1/research-tasks', check, { 'idempotency-key': 'check' });
    await site.api.waitForTask(checked.taskId);
    await save(checked.taskId, { zip: 'claim-check' });

    await site.process.arm('run.before-claim', { action: 'pause' });
    const { taskId } = await site.api.submit(QUESTIONS.emoji);
    await post(`/v1/research-tasks/${taskId}/cancellation`, {});
    const first = await save(taskId, { zip: 'cancelled', keys: 'first' });

    await site.cli(['signing-key', 'rotate']);
    await save(checked.taskId, { zip: 'after-rotation', keys: 'rotated' });
    await site.cli(['signing-key', 'revoke', first]);
    await save(taskId, { keys: 'revoked' });
  } finally {
    await site.stop();
  }
}
