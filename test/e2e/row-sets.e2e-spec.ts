import fc from 'fast-check';
import { insertInto } from '../../src/common/database/row-sets.js';
import { TestDatabase } from '../support/test-database.js';

let database;

beforeAll(async () => {
  database = await TestDatabase.create(process.env.FOOTNOTE_TEST_POSTGRES_URL);
  await database.sql('CREATE TABLE things (short_name text, raw_bytes bytea)');
});
afterAll(() => database.drop());

const anyRow = fc.record({
  shortName: fc.option(fc.string({ unit: 'grapheme' })),
  rawBytes: fc.option(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    { freq: 3 },
  ),
});

it('inserts each row with its own bytes, beside rows that have none', () =>
  fc.assert(
    fc.asyncProperty(fc.array(anyRow, { minLength: 1 }), async (rows) => {
      const { text, values } = insertInto('things', rows);
      const returning = 'RETURNING short_name AS "shortName", raw_bytes AS "rawBytes"';
      expect(await database.sql(`${text} ${returning}`, values)).toEqual(rows);
    }),
    { seed: 1, numRuns: 25 },
  ));
