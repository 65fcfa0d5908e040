import { evidenceOf } from '../../../test/support/evidence.js';
import { ALWAYS_CONTRADICTS, ALWAYS_ENTAILS } from '../../../test/support/judges.js';
import { RULES_ONLY } from './judge.js';
import { isNearMiss } from './near-miss.js';

const PAGE = 'The relay forwards mail to the primary host.';

async function isMiss(question: string, judge = ALWAYS_CONTRADICTS) {
  return isNearMiss(question, await evidenceOf({ 'page.md': PAGE }), judge);
}

it('takes a question for a near miss when the model finds it contradicted', async () => {
  const question = 'Why does the relay forward mail to the backup host?';

  expect(await isMiss(question)).toBe(true);
  expect(await isMiss(question, ALWAYS_ENTAILS)).toBe(false);
  expect(await isMiss(question, RULES_ONLY)).toBe(false);
});

it('does not answer what is not so from a passage that denies nothing', async () => {
  expect(await isMiss('Which host does the relay not forward mail to?', ALWAYS_ENTAILS)).toBe(true);
  expect(await isMiss('Why does the relay not forward mail?', ALWAYS_ENTAILS)).toBe(false);
});

it.each([
  'Does the relay forward mail to the backup host?',
  'How do I forward mail to the backup host?',
  'Why does my relay forward mail to the backup host?',
  'The relay is down. Which host forwards mail?',
  'Which gadget passes letters along?',
])('lets a passage say no to "%s"', async (question) => {
  expect(await isMiss(question)).toBe(false);
});

it.each([
  ['Tokens never expire.', 'When do tokens expire?'],
  ['Only admins can delete a project.', 'Who can delete a project?'],
  ['Logs are deleted after 30 days.', 'How long are logs kept?'],
  ['The timeout defaults to 30 seconds.', 'What is the timeout when it is not set?'],
  ['The linter skips generated files.', 'Which files does the linter not check?'],
  ['There is no limit on projects.', 'What is the limit on projects?'],
])('lets "%s" answer "%s"', async (page, question) => {
  expect(
    await isNearMiss(question, await evidenceOf({ 'page.md': page }), ALWAYS_CONTRADICTS),
  ).toBe(false);
});
