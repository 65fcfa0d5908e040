import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Principal } from '../principal.js';

@Entity('tickets')
export class Ticket {
  @PrimaryColumn('text')
  tokenSha256!: string;

  @Column('text')
  resource!: string;

  @Column('jsonb')
  principal!: Principal;

  @Column('timestamptz')
  expiresAt!: Date;
}
