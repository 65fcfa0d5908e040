import { Database, type Sql, sql } from '../../../common/database/index.js';
import { BeforePurge, type DocumentErased, textsKeptIn, textsToPurge } from '../../corpus/index.js';

/** The JSON paths of a case's fields that may quote a document. */
const QUOTING_FIELDS = [
  '$.question',
  '$.answers[*]',
  '$.must[*]',
  '$.forbiddenClaims[*]',
  '$.script[*].claims.**',
  '$.script[*].input.**',
];

/**
 * When a document is erased, erases the cases that name or quote it, in every version of every
 * suite.
 */
@BeforePurge()
export class CasePurge {
  constructor(private readonly db: Database) {}

  async beforePurge(erasure: DocumentErased): Promise<void> {
    await this.db.statement((tx) => tx.run(purgeCasesNaming(erasure)));
    await this.db.statement((tx) => tx.run(purgeCasesQuoting(erasure)));
  }
}

function purgeCasesNaming({ projectId, scope, documentId, erasures }: DocumentErased): Sql {
  return sql`
    UPDATE suite_cases SET content = NULL
    WHERE suite_id IN (SELECT id FROM suites WHERE project_id = ${projectId})
      AND content IS NOT NULL AND EXISTS (
        SELECT FROM jsonb_to_recordset(documents)
          AS source (scope text, "documentId" text, erasures integer)
        WHERE (scope, "documentId") = (${scope}, ${documentId}) AND erasures < ${erasures})`;
}

/**
 * Erases the cases that quote the document. Text that another document of the scope also holds does
 * not count, so an answer such as "true" is kept. The rest of the scope is read only if some text
 * was found.
 */
function purgeCasesQuoting(erasure: DocumentErased): Sql {
  const { projectId, scope } = erasure;
  const textsOf = (texts: Sql) =>
    sql`SELECT ${normalisedText(sql`text`)} AS text FROM ${texts} stored`;
  return sql`
    WITH quotes AS MATERIALIZED (
      SELECT suite_id, position, ${normalisedText(sql`value #>> '{}'`)} AS quote
      FROM suites JOIN suite_cases ON suite_id = id,
        unnest(${QUOTING_FIELDS}::jsonpath[]) field, jsonb_path_query(content, field) value
      WHERE project_id = ${projectId} AND jsonb_typeof(value) = 'string'
        AND (scope = ${scope} OR content->'otherScopes' ? ${scope})),
    erased AS MATERIALIZED (${textsOf(textsToPurge(erasure))}),
    kept AS MATERIALIZED (${textsOf(textsKeptIn(erasure))}),
    found AS MATERIALIZED (
      SELECT quote FROM (SELECT DISTINCT quote FROM quotes WHERE quote <> '') given
      WHERE EXISTS (SELECT FROM erased WHERE strpos(text, quote) > 0))
    UPDATE suite_cases SET content = NULL
    WHERE (suite_id, position) IN (
      SELECT suite_id, position FROM quotes WHERE quote IN (
        SELECT quote FROM found WHERE NOT EXISTS (SELECT FROM kept WHERE strpos(text, quote) > 0)))`;
}

/**
 * Removes spacing and letter case. SQL's `normalize` is not used, since it fails in some encodings.
 */
function normalisedText(text: Sql): Sql {
  return sql`translate(lower(${text}), E' \\t\\n', '')`;
}
