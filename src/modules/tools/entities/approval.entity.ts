import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('approvals')
export class Approval {
  @PrimaryColumn('text')
  taskId!: string;

  @PrimaryColumn('integer')
  step!: number;

  @Column('text')
  callSha256!: string;

  /** It fixes the tool's address and version. */
  @Column('text')
  releaseId!: string;

  @Column('timestamptz')
  expiresAt!: Date;
}
