# Alert rules for Prometheus. Scrape every Footnote process under the job name "footnote".
# All processes report the same figures for the instance as a whole, hence `max`.
groups:
  - name: footnote
    rules:
      - alert: FootnoteProcessDown
        expr: up{job="footnote"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot be scraped.'
          runbook_url: docs/runbook.md#a-process-is-down-or-not-ready

      - alert: FootnoteProcessNotReady
        expr: footnote_health == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} fails its {{ $labels.check }} check.'
          runbook_url: docs/runbook.md#a-process-is-down-or-not-ready

      - alert: FootnoteNoWorker
        expr: absent(footnote_health{check="consuming"} == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'No worker is taking tasks.'
          runbook_url: docs/runbook.md#a-process-is-down-or-not-ready

      - alert: FootnoteTasksStayQueued
        expr: max(footnote_backlog_age_seconds) > 120
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'A task has been queued for {{ $value | humanizeDuration }}.'
          runbook_url: docs/runbook.md#tasks-stay-queued

      - alert: FootnoteLeasesStayExpired
        expr: max(footnote_leases_expired_age_seconds) > 60
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: 'A lease expired {{ $value | humanizeDuration }} ago, and its task is still running.'
          runbook_url: docs/runbook.md#tasks-stay-running

      - alert: FootnoteOutboxNotPublished
        expr: max(footnote_outbox_unpublished_age_seconds) > 60
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'An outbox message has been due for {{ $value | humanizeDuration }}.'
          runbook_url: docs/runbook.md#outbox-messages-are-not-published

      - alert: FootnoteMessagesKeepFailing
        expr: |
          max by (scan) (footnote_recent_findings{scan=~"(lost|unpublished)-messages", outcome="escalated"}) > 0
        labels:
          severity: warning
        annotations:
          summary: 'The scan {{ $labels.scan }} has escalated {{ $value }} messages.'
          runbook_url: docs/runbook.md#outbox-messages-are-not-published

      - alert: FootnoteCallersThrottled
        expr: sum by (code) (rate(footnote_problems_total{status="429"}[5m])) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'Callers keep getting {{ $labels.code }}.'
          runbook_url: docs/runbook.md#callers-get-429

      - alert: FootnoteTasksFail
        expr: |
          sum(increase(footnote_tasks_ended_total{status="failed"}[15m])) >= 5
          and
          sum(rate(footnote_tasks_ended_total{status="failed"}[15m])) / sum(rate(footnote_tasks_ended_total[15m])) > 0.05
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'More than 5% of tasks are failing.'
          runbook_url: docs/runbook.md#tasks-fail

      - alert: FootnoteStreamsLag
        expr: |
          footnote_health{check="redis"} == 0 and on (instance) footnote_build_info{role!="worker"}
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'Streams at {{ $labels.instance }} get no wake-ups, so events come late.'
          runbook_url: docs/runbook.md#a-stream-is-silent

      - alert: FootnoteEffectUnknown
        expr: max(footnote_effects_unknown_age_seconds) > 300
        labels:
          severity: warning
        annotations:
          summary: 'The outcome of a tool call has been unknown for {{ $value | humanizeDuration }}.'
          runbook_url: docs/runbook.md#an-effect-is-unknown

      - alert: FootnoteHandoffsOverdue
        expr: max(footnote_handoffs_overdue) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value }} handoffs are past their deadline.'
          runbook_url: docs/runbook.md#handoffs-are-waiting

      - alert: FootnoteReportDamaged
        expr: |
          max by (scan) (footnote_recent_findings{scan=~"damaged-artifacts|vault-scrub", outcome="escalated"}) > 0
        labels:
          severity: critical
        annotations:
          summary: 'The scan {{ $labels.scan }} has found damage that it cannot repair.'
          runbook_url: docs/runbook.md#a-report-is-damaged

      - alert: FootnoteVaultBehind
        expr: max(footnote_vault_pending_age_seconds) > 300
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'A report has waited {{ $value | humanizeDuration }} for the vault.'
          runbook_url: docs/runbook.md#the-vault-is-behind

      - alert: FootnoteSourceNotSyncing
        expr: max(footnote_sources{status=~"failed|blocked|needs_confirmation"}) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'The last sync of a source failed, was blocked, or waits for a curator.'
          runbook_url: docs/runbook.md#a-source-does-not-sync

      - alert: FootnoteErrorBudgetBurningFast
        expr: max(footnote_releases_frozen{reason="ERROR_BUDGET_BURNING_FAST"}) == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'The error budget is burning fast, and releases are frozen.'
          runbook_url: docs/runbook.md#the-error-budget-is-burning

      - alert: FootnoteErrorBudgetBurning
        expr: |
          max by (sli) (footnote_burn_rate{window="6h"}) > 6
          and max by (sli) (footnote_burn_rate{window="1h"}) > 6
          and max by (sli) (footnote_slo_tasks{outcome="bad"}) >= 10
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'The {{ $labels.sli }} budget has burned {{ $value }} times too fast over six hours.'
          runbook_url: docs/runbook.md#the-error-budget-is-burning

      - alert: FootnoteErrorBudgetSpent
        expr: max(footnote_releases_frozen{reason="ERROR_BUDGET_SPENT"}) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'The error budget is spent, and releases are frozen.'
          runbook_url: docs/runbook.md#the-error-budget-is-burning

      - alert: FootnoteErrorBudgetStale
        expr: min(footnote_slo_classification_age_seconds) > 300
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'No task has been classified for {{ $value | humanizeDuration }}.'
          runbook_url: docs/runbook.md#the-error-budget-is-burning
