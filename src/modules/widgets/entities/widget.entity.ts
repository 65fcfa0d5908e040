import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WidgetLimits } from '../limits/widget-limits.js';

@Entity('widgets')
export class Widget {
  @PrimaryColumn('text', { name: 'id' })
  widgetId!: string;

  @Column('text')
  projectId!: string;

  @Column('text', { array: true })
  scopes!: string[];

  @Column('text', { array: true })
  origins!: string[];

  @Column('jsonb')
  limits!: WidgetLimits;

  /** Signs its visitors' tokens, which so end with this row. They open nothing that is not public. */
  @Column('bytea')
  tokenKey!: Buffer;

  @Column('timestamptz')
  createdAt!: Date;
}
