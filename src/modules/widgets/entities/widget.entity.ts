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

  /**
   * The key that signs visitors' tokens, so deleting this row revokes them. It is stored in the
   * clear, because the tokens open only public documents.
   */
  @Column('bytea')
  tokenKey!: Buffer;

  @Column('timestamptz')
  createdAt!: Date;
}
