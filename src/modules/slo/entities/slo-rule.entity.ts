import { Column, Entity, PrimaryColumn } from 'typeorm';

/**
 * One immutable version of the objectives. It applies to the tasks made from `effectiveFrom` until
 * the next rule.
 */
@Entity('slo_rules')
export class SloRule {
  @PrimaryColumn('integer')
  version!: number;

  @Column('timestamptz')
  effectiveFrom!: Date;

  @Column('text')
  createdBy!: string;

  @Column('double precision')
  actionableTarget!: number;

  @Column('integer')
  actionableWithinSeconds!: number;

  @Column('double precision')
  autonomousTarget!: number;

  @Column('integer')
  autonomousWithinSeconds!: number;

  @Column('text', { array: true })
  excludedCodes!: string[];

  @Column('integer')
  windowDays!: number;

  @Column('double precision')
  fastBurnRate!: number;

  @Column('integer')
  minimumBadTasks!: number;
}
