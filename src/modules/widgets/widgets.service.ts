import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Page, type PageQuery, readPage } from '../../common/api/index.js';
import { Database, type Queryable, sql, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import { AuditLog } from '../audit/index.js';
import { lockProject, type Principal } from '../auth/index.js';
import { CorpusPins } from '../corpus/index.js';
import type { CreateWidgetInput } from './api/widget.inputs.js';
import type { WidgetView } from './api/widget.views.js';
import { Widget } from './entities/widget.entity.js';
import { spentToday } from './limits/daily-budget.js';
import { changedLimits, DEFAULT_LIMITS, type LimitChanges } from './limits/widget-limits.js';
import { VisitorSettings } from './visitor.settings.js';
import { WidgetDeletion } from './widget-deletion.js';

/** The number is limited because each widget gets its own share of the fair queue. */
const MAX_PER_PROJECT = 50;

export const isWidgetId = (text: string) => /^widget-[\da-f]{32}$/.test(text);

/** Creates, changes, deletes and looks up widgets. */
@Injectable()
export class WidgetsService {
  constructor(
    private readonly db: Database,
    private readonly pins: CorpusPins,
    private readonly settings: VisitorSettings,
    private readonly audit: AuditLog,
    private readonly deletion: WidgetDeletion,
  ) {}

  async create(caller: Principal, input: CreateWidgetInput): Promise<WidgetView> {
    const { projectId } = caller;
    // The scopes must exist: a misspelt name would publish whichever scope is given that name
    // later.
    const scopes = (await this.pins.pin(caller, input.scopes)).map(({ scope }) => scope);
    const origins = [...new Set(input.origins.map((origin) => new URL(origin).origin))];
    const terms = { scopes, origins, limits: changedLimits(DEFAULT_LIMITS, input.limits) };
    const widgetId = newId('widget');
    return this.db.transaction(async (tx) => {
      await assertBelowLimit(tx, projectId);
      await tx.orm.insert(Widget, { widgetId, projectId, ...terms, tokenKey: randomBytes(32) });
      await this.audit.recordBy(tx, caller, 'widget.created', widgetId, terms);
      return this.viewOf(tx, await lockWidget(tx, caller, widgetId));
    });
  }

  list({ projectId }: Principal, query: PageQuery): Promise<Page<WidgetView>> {
    return readPage(
      query,
      ({ widgetId }) => widgetId,
      async (take, after = '') => {
        const widgets = await this.db.orm.find(Widget, {
          where: { projectId, widgetId: MoreThan(after) },
          order: { widgetId: 'ASC' },
          take,
        });
        return Promise.all(widgets.map((widget) => this.viewOf(this.db, widget)));
      },
    );
  }

  setLimits(caller: Principal, widgetId: string, changes: LimitChanges): Promise<WidgetView> {
    return this.db.transaction(async (tx) => {
      const widget = await lockWidget(tx, caller, widgetId);
      const limits = changedLimits(widget.limits, changes);
      await tx.orm.update(Widget, { widgetId }, { limits });
      await this.audit.recordBy(tx, caller, 'widget.limited', widgetId, limits);
      return this.viewOf(tx, { ...widget, limits });
    });
  }

  delete(caller: Principal, widgetId: string): Promise<WidgetView> {
    return this.db.transaction(async (tx) => {
      const view = await this.viewOf(tx, await lockWidget(tx, caller, widgetId));
      await this.deletion.delete(tx, caller, widgetId);
      return view;
    });
  }

  /** Finds a widget in any project, since a visitor's request names none. */
  async find(widgetId: string): Promise<Widget | undefined> {
    if (!isWidgetId(widgetId)) return undefined;
    return this.db.shared.maybe<Widget>(sql`
      SELECT id AS widget_id, project_id, scopes, origins, limits, token_key, created_at
      FROM widgets WHERE id = ${widgetId}`);
  }

  async isOriginListed(origin: string): Promise<boolean> {
    const found = await this.db.shared.maybe(
      sql`SELECT FROM widgets WHERE ${origin} = ANY(origins) LIMIT 1`,
    );
    return found !== undefined;
  }

  async deletedAmong(widgetIds: string[]): Promise<string[]> {
    if (widgetIds.length === 0) return [];
    const rows = await this.db.rows<{ id: string }>(
      sql`SELECT unnest(${widgetIds}::text[]) AS id EXCEPT SELECT id FROM widgets`,
    );
    return rows.map(({ id }) => id);
  }

  private async viewOf(db: Queryable, widget: Widget): Promise<WidgetView> {
    const { widgetId, scopes, origins, limits, createdAt } = widget;
    return {
      widgetId,
      scopes,
      origins,
      notice: `These documents are public. Anyone on the internet can read and ask about every document in ${scopes.join(', ')} that has no access list, including those added later.`,
      limits,
      questionsToday: await spentToday(db, widgetId),
      retentionDays: this.settings.retentionDays,
      createdAt,
    };
  }
}

async function lockWidget(
  tx: Transaction,
  { projectId }: Principal,
  widgetId: string,
): Promise<Widget> {
  const widget = await tx.orm.findOne(Widget, {
    where: { projectId, widgetId },
    lock: { mode: 'pessimistic_write' },
  });
  if (widget) return widget;
  throw Problem.notFound('WIDGET_NOT_FOUND', 'No such widget. GET /v1/widgets lists them.');
}

async function assertBelowLimit(tx: Transaction, projectId: string): Promise<void> {
  await lockProject(tx, projectId);
  if ((await tx.orm.countBy(Widget, { projectId })) < MAX_PER_PROJECT) return;
  const detail = `A project may have ${MAX_PER_PROJECT} widgets. Delete one first.`;
  throw Problem.conflict('TOO_MANY_WIDGETS', detail);
}
