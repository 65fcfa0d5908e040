import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Slo1798000014000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE slo_rules (
        version integer PRIMARY KEY,
        effective_from timestamptz(3) NOT NULL,
        created_by text NOT NULL,
        actionable_target double precision NOT NULL,
        actionable_within_seconds integer NOT NULL,
        autonomous_target double precision NOT NULL,
        autonomous_within_seconds integer NOT NULL,
        excluded_codes text[] NOT NULL,
        window_days integer NOT NULL,
        fast_burn_rate double precision NOT NULL,
        minimum_bad_tasks integer NOT NULL
      );
      INSERT INTO slo_rules VALUES
        (1, 'epoch', 'system', 0.99, 300, 0.95, 3600, '{FORBIDDEN,UNSUPPORTED_CORPUS_SCOPE}', 30, 14.4, 10);

      CREATE TABLE slo_progress (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        swept_through text COLLATE "C" NOT NULL DEFAULT '',
        swept_at timestamptz NOT NULL DEFAULT now(),
        frozen boolean NOT NULL DEFAULT false
      );
      INSERT INTO slo_progress DEFAULT VALUES;

      -- Holds the tasks after swept_through, and those before it that are not yet fully counted.
      CREATE TABLE slo_ledger (
        task_id text COLLATE "C" PRIMARY KEY,
        seen_version integer NOT NULL,
        uncounted text[] NOT NULL,
        due_at timestamptz
      );
      CREATE INDEX slo_ledger_open ON slo_ledger (task_id) WHERE uncounted <> '{}';

      CREATE TABLE sli_counts (
        minute timestamptz,
        sli text,
        rule_version integer,
        good integer NOT NULL,
        bad integer NOT NULL,
        excluded integer NOT NULL,
        PRIMARY KEY (minute, sli, rule_version)
      ) WITH (fillfactor = 80);

      CREATE TABLE bad_tasks (
        task_id text COLLATE "C",
        sli text,
        project_id text NOT NULL,
        release_id text NOT NULL,
        rule_version integer NOT NULL,
        reason text NOT NULL,
        event_version integer NOT NULL,
        decided_at timestamptz(3) NOT NULL,
        PRIMARY KEY (task_id, sli)
      );
      CREATE INDEX bad_tasks_by_time ON bad_tasks (sli, decided_at, task_id);

      CREATE TABLE slo_measurements (
        period text,
        starts_at timestamptz,
        tasks integer NOT NULL,
        successes integer NOT NULL,
        cost double precision NOT NULL,
        latencies json NOT NULL,
        PRIMARY KEY (period, starts_at)
      );

      CREATE TABLE backlog_peaks (
        period text,
        starts_at timestamptz,
        queued integer NOT NULL,
        running integer NOT NULL,
        needs_human integer NOT NULL,
        oldest_queued_seconds double precision NOT NULL,
        PRIMARY KEY (period, starts_at)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE backlog_peaks, slo_measurements, bad_tasks, sli_counts, slo_ledger, slo_progress, slo_rules`);
  }
}
