import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One version of a suite. Only an erasure ever changes what it holds. */
@Entity('suites')
export class Suite {
  @PrimaryColumn('text', { name: 'id' })
  suiteId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  scope!: string;

  /** Null for cases that came with an evaluation. */
  @Column('text', { nullable: true })
  name!: string | null;

  @Column('integer')
  version!: number;

  @Column('text')
  contentSha256!: string;

  @Column('integer')
  cases!: number;

  @Column('text')
  createdBy!: string;

  @Column('timestamptz', { default: () => 'now()' })
  createdAt!: Date;
}
